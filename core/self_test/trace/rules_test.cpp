#include <gmock/gmock.h>

#include <assay/budget/check/launch_check.hpp>
#include <assay/diff/diff.hpp>
#include <assay/serialization/report_json.hpp>
#include <assay/support/error.hpp>
#include <assay/trace/failure_cause.hpp>

namespace assay {

using namespace budget;
using namespace diff;
using namespace model;
using namespace serialization;

namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

LaunchStatistics make_row(const char* label, double seconds, std::int64_t threads = 128) {
  return {.label = label,
          .region = "solve",
          .kernel = {.symbol = "k",
                     .name = "k",
                     .registers = 32,
                     .private_bytes = 0,
                     .spills = false,
                     .occupancy = 1},
          .block = Extents{threads, 1, 1},
          .succeeded = true,
          .count = 10,
          .timed_count = 10,
          .seconds = seconds};
}

std::vector<std::string> list_changes(std::vector<LaunchStatistics> before,
                                      std::vector<LaunchStatistics> after) {
  const Report old_report{.launches = std::move(before)};
  const Report new_report{.launches = std::move(after)};
  std::vector<std::string> lines;
  for (const auto& change : diff_reports(old_report, new_report).changes)
    lines.push_back((change.fails ? "FAILS " : "") + change.case_id + ": " + change.description);
  return lines;
}

std::vector<std::string> list_violations(const std::string& entry,
                                         const std::vector<LaunchStatistics>& rows) {
  BudgetResult result;
  check_launches(parse_budget("[[launch]]\n" + entry, "b"), rows, result);
  std::vector<std::string> lines;
  lines.reserve(result.violations.size());
  for (const auto& violation : result.violations) lines.push_back(violation.message);
  return lines;
}

TEST(trace_rules, launches_round_trip_through_json_and_invalid_ones_are_rejected) {
  const Report report{.launches = {make_row("a", 0.25), {.label = "b", .count = 1}}};
  EXPECT_EQ(parse_report(to_json(report), "r"), report);
  for (const std::string row :
       {R"({"label":"a"})", R"({"label":1,"count":1})", "7", R"({"label":"a","count":-1})",
        R"({"label":"a","count":1,"grid":[1]})"}) {
    const auto json = R"({"schema":1,"launches":[)" + row + "]}";
    EXPECT_THAT([&] { parse_report(json, "r"); }, ThrowsMessage<Error>(HasSubstr("launch"))) << row;
  }
}

TEST(trace_rules, a_diff_ranks_by_time_and_does_not_fail_on_it) {
  EXPECT_THAT(list_changes({make_row("a", 1), make_row("b", 5), make_row("c", 9)},
                           {make_row("a", 2), make_row("b", 8), make_row("c", 9.1)}),
              ElementsAre("b: time 5.00 s -> 8.00 s", "a: time 1.00 s -> 2.00 s"));
}

TEST(trace_rules, a_diff_fails_on_a_regression_under_a_label) {
  const auto old_row = make_row("a", 1);
  auto renamed = old_row;
  renamed.kernel.name = "lambda 2";
  EXPECT_THAT(list_changes({old_row}, {renamed}), IsEmpty());
  renamed.kernel.spills = true;
  EXPECT_THAT(list_changes({old_row}, {old_row, renamed}),
              ElementsAre(HasSubstr("FAILS a: now spills")));
  EXPECT_THAT(list_changes({old_row}, {make_row("a", 1, 64)}),
              ElementsAre(HasSubstr("FAILS a: block size 128 -> 64")));
  EXPECT_THAT(list_changes({old_row}, {{.label = "a", .count = 10}}),
              ElementsAre("FAILS a: no longer launches a kernel"));
  const std::vector two_shapes{old_row, make_row("a", 1, 64)};
  EXPECT_THAT(list_changes(two_shapes, two_shapes), IsEmpty());
  EXPECT_THAT([&] { list_changes({old_row}, {make_row("b", 1)}); },
              ThrowsMessage<Error>(HasSubstr("nothing to compare")));
}

TEST(trace_rules, a_budget_checks_sums_and_each_shape) {
  std::vector rows{make_row("flux x", 1), make_row("flux x", 2, 64)};
  EXPECT_THAT(list_violations("label='flux*'\ncount=20\nseconds.max=3\nspills=false", rows),
              IsEmpty());
  EXPECT_THAT(list_violations("label='flux*'\nseconds.max=2.5\nblock_size.min=128", rows),
              ElementsAre("block_size is 64, below the limit of 128",
                          "seconds is 3, above the limit of 2.5"));
  EXPECT_THAT(list_violations("label='*'\nregion='io'\ncount=1", rows),
              ElementsAre("matches no label"));
  rows[0].timed_count = 9;
  EXPECT_THAT(list_violations("label='*'\nseconds.max=9", rows),
              ElementsAre(HasSubstr("is unknown")));
  EXPECT_THAT([&] { list_violations("label='*'\natomics='native'", rows); },
              ThrowsMessage<Error>(HasSubstr("atomics")));
}

TEST(trace_rules, a_cause_names_the_exceeded_limit) {
  trace::KernelDescription limits{.kernel = {.registers = 168, .max_block_size = 384},
                                  .max_block_size = 1024,
                                  .max_block = Extents{1024, 1024, 64},
                                  .max_grid = Extents{100, 10, 10},
                                  .max_dynamic_shared_bytes = 48,
                                  .register_block_size = 384};
  const auto cause = [&](Extents grid, Extents block, int shared = 0) {
    return trace::find_failure_cause({"", grid, block, shared}, limits);
  };
  EXPECT_EQ(cause({100, 10, 1}, {384, 1, 1}, 48), "");
  EXPECT_EQ(cause({1, 11, 1}, {1, 1, 1}), "grid of 11 blocks along y, but the device allows 10");
  EXPECT_EQ(cause({1, 1, 1}, {1, 1, 65}), "block of 65 threads along z, but the device allows 64");
  EXPECT_EQ(cause({1, 1, 1}, {64, 32, 1}), "block of 2048 threads, but the device allows 1024");
  EXPECT_EQ(cause({1, 1, 1}, {1, 1, 1}, 49), "49 dynamic shared bytes, but the kernel allows 48");
  limits.kernel.launch_bound_threads = 32;
  EXPECT_EQ(cause({1, 1, 1}, {64, 4, 1}), "block of 256 threads, but its launch bound allows 32");
}

}  // namespace
}  // namespace assay
