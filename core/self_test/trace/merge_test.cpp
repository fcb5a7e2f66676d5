// The problems of a trace survive every order and grouping of merges.

#include <random>

#include <assay/results/report_baseline.hpp>
#include <assay/serialization/report_json.hpp>

#include "traced_run.hpp"

namespace assay {

using namespace model;
using namespace results;
using namespace serialization;

namespace {

/// The report of one process. An empty value in `changes` removes that property.
Report make_rank_report(int rank, int rank_count, Environment changes = {}) {
  const auto id = "id" + std::to_string(rank);
  changes.insert({{"kokkos.version", "5.2.0"},
                  {"trace.id", id},
                  {"trace.program", "app"},
                  {"trace.build_id", "ab"},
                  {"trace.processes", "1"},
                  {"trace.finished", "1"},
                  {"trace.exit_status", "0"},
                  {"trace.job", "7"},
                  {"trace.start_time", "1000000"},
                  {"trace.end_time", "1001000"},
                  {"trace.rank", std::to_string(rank)},
                  {"trace.ranks", std::to_string(rank_count)}});
  std::erase_if(changes, [](const auto& property) { return property.second.empty(); });
  return {.environment = changes, .launches = {{.label = "a", .succeeded = true, .count = 1}}};
}

/// Merges random groups, and stores each merge as JSON, until one report is left.
Report merge_randomly(std::vector<Report> parts, std::mt19937& random) {
  while (parts.size() > 1) {
    std::ranges::shuffle(parts, random);
    Report merged_report;
    for (auto count = 1 + random() % parts.size(); count > 0; --count) {
      merge_traces(merged_report, parts.back());
      merged_report.environment.merge(parts.back().environment);
      parts.pop_back();
    }
    parts.push_back(parse_report(to_json(merged_report), "whole"));
  }
  return parts[0];
}

const std::vector<std::pair<Environment, std::string>> rank_defects{
    {{{"trace.exit_status", "3"}}, "rank 1: exited with status 3"},
    {{{"trace.exit_status", "unknown"}}, "rank 1: no exit status"},
    {{{"trace.finished", "0"}}, "rank 1: a process ended before Kokkos::finalize"},
    {{{"trace.problem", "no\tspace\n"}}, "rank 1: no space"},
    {{{"trace.job", "6"}}, "the job is 6 for rank 1"},
    {{{"trace.step", "0"}}, "the job step is 0 for rank 1"},
    {{{"trace.ranks", "10"}}, "the rank count is 10 for rank 1"},
    {{{"trace.program", "a"}}, "the program is a for rank 1"},
    {{{"trace.build_id", "aa"}}, "the build id is aa for rank 1"},
    {{{"trace.start_time", "1"}, {"trace.end_time", "2"}}, "rank 1: stale"},
    {{{"trace.rank", "0"}}, "rank 0: duplicate"},
    {{{"trace.rank", "99"}}, "rank 99: not below the rank count"},
    {{{"trace.rank", ""}, {"trace.ranks", ""}}, "different runs are merged"},
    {{{"trace.forked", "1"}}, "rank 1: the report of the main process is missing"}};

TEST(trace_merge, no_regrouping_changes_the_problems) {
  std::mt19937 random(11);
  for (int trial = 0; trial < 10; ++trial) {
    const int rank_count = 2 + static_cast<int>(random() % 5);
    std::vector<Report> parts(rank_count);
    for (int rank = 0; rank < rank_count; ++rank) parts[rank] = make_rank_report(rank, rank_count);
    ASSERT_THAT(find_trace_problems(merge_randomly(parts, random)), testing::IsEmpty());
    for (const auto& [changes, expected] : rank_defects) {
      parts[1] = make_rank_report(1, rank_count, changes);
      EXPECT_THAT(format_problems(parts), HasSubstr(expected));
      EXPECT_EQ(format_problems({merge_randomly(parts, random)}), format_problems(parts));
    }
  }
}

TEST(trace_merge, only_each_valid_rank_exactly_once_passes) {
  std::mt19937 random(12);
  int pass_count = 0;
  for (int trial = 0; trial < 400; ++trial) {
    const int rank_count = 2 + static_cast<int>(random() % 3);
    std::vector<Report> parts;
    bool should_pass = true;
    for (int rank = 0; rank < rank_count; ++rank) {
      auto changes = rank_defects[random() % rank_defects.size()].first;
      if (rank != 1 || random() % 2 == 0) changes.clear();
      const std::size_t copy_count = random() % 2 == 0 ? 1 : random() % 3;
      should_pass &= copy_count == 1 && changes.empty();
      parts.insert(parts.end(), copy_count, make_rank_report(rank, rank_count, changes));
    }
    // Alone, a trace without a rank is a whole run.
    if (parts.empty() || (parts.size() == 1 && !parts[0].environment.contains("trace.rank")))
      continue;
    EXPECT_EQ(find_trace_problems(merge_randomly(parts, random)).empty(), should_pass) << trial;
    pass_count += should_pass;
  }
  EXPECT_GT(pass_count, 20);
}

TEST(trace_merge, missing_ranks_are_named_as_ranges) {
  EXPECT_EQ(
      format_problems({make_rank_report(1, 2'000'000'000), make_rank_report(4, 2'000'000'000)}),
      "only 2 of 2000000000 ranks reported; missing: ranks 0, 2-3, 5-1999999999\n");
}

TEST(trace_merge, each_kokkos_version_needs_all_its_ranks) {
  const auto make_older = [](int rank) {
    return make_rank_report(
        rank, 2, {{"kokkos.version", "5.1.1"}, {"trace.id", "old" + std::to_string(rank)}});
  };
  EXPECT_THAT(format_problems({make_rank_report(0, 2), make_older(1)}),
              HasSubstr("missing: rank 1"));
  EXPECT_EQ(format_problems(
                {make_rank_report(0, 2), make_rank_report(1, 2), make_older(0), make_older(1)}),
            "");
  EXPECT_EQ(
      format_problems({make_rank_report(0, 2, {{"trace.run", "r"}}),
                       make_rank_report(1, 2, {{"trace.run", "r"}, {"kokkos.version", "4"}})}),
      "one run has several Kokkos versions: 4, 5.2.0\n");
}

TEST(trace_merge, a_rank_without_capture_is_reported_beside_a_valid_one) {
  std::vector parts{make_rank_report(0, 2), make_rank_report(1, 2)};
  for (auto& part : parts) part.launches[0].backend = "cuda";
  parts[1].launches[0].succeeded.reset();
  EXPECT_THAT(format_problems(parts), HasSubstr("rank 1: Kokkos dispatched kernels to a device"));
}

TEST(trace_merge, a_stored_trace_without_ids_is_judged_by_its_content) {
  const auto make_stored = [](Environment properties) {
    properties.insert({{"trace.processes", "1"}, {"trace.ranks", "2"}});
    return Report{.environment = properties};
  };
  const auto first = make_stored({{"trace.rank", "0"}});
  const auto merged = make_stored({{"trace.processes", "2"}});
  EXPECT_EQ(format_problems({first, make_stored({{"trace.rank", "1"}})}), "");
  EXPECT_EQ(format_problems({merged}), "");
  EXPECT_EQ(
      format_problems({first, make_stored({{"trace.rank", "1"}, {"trace.exit_status", "3"}})}),
      "rank 1: exited with status 3\n");
  EXPECT_THAT(format_problems({first, first}), HasSubstr("rank 0: duplicate"));
  EXPECT_EQ(format_problems({make_stored({})}), "only 1 of 2 ranks reported\n");
  EXPECT_EQ(format_problems({merged, first}), "3 processes reported for 2 ranks\n");
}

TEST(trace_merge, a_summary_that_contradicts_the_records_does_not_pass) {
  std::mt19937 random(13);
  auto merged_report = merge_randomly({make_rank_report(0, 2), make_rank_report(1, 2)}, random);
  merged_report.environment["trace.processes"] = "3";
  EXPECT_THAT(format_problems({merged_report}),
              HasSubstr("trace.processes is \"3\", but trace.records gives \"2\""));
}

TEST(trace_merge, a_baseline_has_no_problems_but_is_not_pooled_with_a_trace) {
  const auto trace = make_rank_report(0, 1);
  const auto baseline = make_baseline(make_rank_report(0, 2));
  EXPECT_THAT(find_trace_problems(baseline), testing::IsEmpty());
  EXPECT_EQ(format_problems({baseline}), "");
  EXPECT_THAT(format_problems({baseline, trace}), HasSubstr("launches of an unknown run"));
  EXPECT_THAT(format_problems({trace, baseline}), HasSubstr("launches of an unknown run"));
}

}  // namespace
}  // namespace assay
