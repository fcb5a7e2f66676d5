// Seeded properties of the verdict, on random fleets with several configurations.

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include <assay/diff/diff.hpp>
#include <assay/results/assessment.hpp>
#include <assay/results/merge.hpp>
#include <assay/results/report_baseline.hpp>
#include <assay/serialization/report_json.hpp>
#include <assay/support/concat.hpp>

namespace assay {

using namespace diff;
using namespace model;
using namespace results;
using namespace serialization;
using namespace support;

namespace {

class verdict_properties : public testing::Test {
 protected:
  static constexpr int seed_count = 300;
  std::mt19937 m_random;
  std::vector<Report> m_expected_nodes;

  std::size_t draw(std::size_t count) { return m_random() % count; }

  /// Each run has its own node. Three quarters of them pass.
  std::vector<Report> make_fleet(int seed) {
    m_random.seed(seed);
    m_expected_nodes.clear();
    std::vector<Report> runs(1 + draw(4));
    for (auto& run : runs) {
      const auto host = concat("n", m_expected_nodes.size());
      m_expected_nodes.push_back({.nodes = {{host}}});
      run.environment = {{"host.name", host}, {"kokkos.version", concat("5.", draw(2))}};
      auto& request = run.requests.emplace_back(RunRequest{.backends = {"cuda", "serial"}});
      for (const std::string id : {"cuda.a", "cuda.b", "serial.a"}) {
        request.cases.push_back(id);
        run.cases.push_back({id, Status::pass, id.substr(0, id.find('.')), "", 0, 2});
      }
      if (draw(4) == 0) run.cases[draw(3)].status = static_cast<Status>(draw(status_names.size()));
      run.complete = draw(20) != 0;
    }
    return runs;
  }

  Report merge_fleet(std::vector<Report> runs) const {
    runs.insert(runs.end(), m_expected_nodes.begin(), m_expected_nodes.end());
    return merge_reports(std::move(runs));
  }

  static bool passes(const Report& report) { return assess_report(report).passes(); }
};

TEST_F(verdict_properties, removing_a_case_or_an_expected_input_never_gives_a_pass) {
  int pass_count = 0;
  for (int seed = 0; seed < seed_count; ++seed) {
    auto runs = make_fleet(seed);
    pass_count += passes(merge_fleet(runs)) ? 1 : 0;
    auto merged = merge_fleet(runs);
    merged.cases.erase(merged.cases.begin() + draw(merged.cases.size()));
    EXPECT_FALSE(passes(merge_reports({merged}))) << "seed " << seed;

    auto& cases = runs[draw(runs.size())].cases;
    cases.erase(cases.begin() + draw(cases.size()));
    EXPECT_FALSE(passes(merge_fleet(runs))) << "seed " << seed;

    runs = make_fleet(seed);
    runs.erase(runs.begin() + draw(runs.size()));
    EXPECT_FALSE(passes(merge_fleet(runs))) << "seed " << seed;
  }
  EXPECT_GT(pass_count, seed_count / 4) << "the control: whole fleets must often pass";
  EXPECT_LT(pass_count, seed_count);
}

TEST_F(verdict_properties, order_grouping_and_storage_do_not_change_the_verdict) {
  for (int seed = 0; seed < seed_count; ++seed) {
    auto runs = make_fleet(seed);
    const auto direct = merge_fleet(runs);
    std::ranges::shuffle(runs, m_random);
    const auto split = runs.begin() + 1 + draw(runs.size());
    std::vector<Report> groups(split, runs.end());
    groups.push_back(parse_report(to_json(merge_reports({runs.begin(), split})), "a group"));
    const auto regrouped = merge_fleet(groups);
    EXPECT_EQ(assess_report(regrouped).reasons, assess_report(direct).reasons) << "seed " << seed;
  }
}

TEST_F(verdict_properties, no_subset_of_a_baseline_passes_against_it_or_replaces_it) {
  for (int seed = 0; seed < seed_count; ++seed) {
    auto runs = make_fleet(seed);
    for (auto& run : runs) run.complete = true;
    const auto baseline = make_baseline(merge_fleet(runs));
    EXPECT_FALSE(compare_reports(baseline, merge_fleet(runs), {}).fails()) << "seed " << seed;
    const auto index = draw(3);
    for (auto& run : runs) {
      auto& request = run.requests[0];
      request = {.cases = request.cases, .omitted_cases = {run.cases[index].id}};
      request.cases.erase(request.cases.begin() + index);
      run.cases.erase(run.cases.begin() + index);
    }
    const auto subset = merge_fleet(runs);
    EXPECT_TRUE(compare_reports(baseline, subset, {}).fails()) << "seed " << seed;
    EXPECT_NE(find_baseline_rejection_reason(subset, &baseline), "") << "seed " << seed;
  }
}

}  // namespace
}  // namespace assay
