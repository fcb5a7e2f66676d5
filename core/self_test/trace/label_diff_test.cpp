// Which changes between the labels of two traces fail.

#include <gmock/gmock.h>

#include <assay/diff/launch_diff.hpp>

namespace assay {

using namespace diff;
using namespace model;

namespace {

using testing::HasSubstr;

LaunchStatistics make_host_row(const char* label, std::optional<double> seconds, int count = 10) {
  return {.label = label,
          .succeeded = true,
          .count = count,
          .timed_count = seconds ? count : 0,
          .seconds = seconds};
}

LaunchStatistics make_device_row(const char* label, const char* kernel,
                                 std::int64_t spilled_bytes = 0,
                                 std::optional<double> seconds = {}) {
  auto row = make_host_row(label, seconds);
  row.kernel = {.symbol = kernel,
                .name = kernel,
                .registers = 32,
                .private_bytes = spilled_bytes,
                .spills = spilled_bytes > 0};
  row.block = Extents{128, 1, 1};
  return row;
}

struct trace_diff : testing::Test {
  DiffOptions options;
  Diff diff;

  std::string list_failures(std::vector<LaunchStatistics> before,
                            std::vector<LaunchStatistics> after) {
    diff = {};
    add_label_changes({.launches = std::move(before)}, {.launches = std::move(after)}, options,
                      diff);
    std::string text;
    for (const auto& change : diff.changes) {
      if (change.fails) text += change.case_id + ": " + change.description + "\n";
    }
    return text;
  }
};

TEST_F(trace_diff, the_time_gate_fails_beyond_noise) {
  EXPECT_EQ(list_failures({make_host_row("a", 1)}, {make_host_row("a", 2)}), "");
  options.gate_on_time = true;
  EXPECT_EQ(list_failures({make_host_row("a", 1)}, {make_host_row("a", 1.11)}),
            "a: time 1.00 s -> 1.11 s\n");
  EXPECT_EQ(diff.timings_compared, 1U);
  EXPECT_EQ(list_failures({make_host_row("a", 1)}, {make_host_row("a", 1.09)}), "");
  EXPECT_EQ(list_failures({make_host_row("a", 1)}, {make_host_row("a", 0.1)}), "");
  EXPECT_EQ(list_failures({make_host_row("a", 1e-4)}, {make_host_row("a", 9e-4)}), "");
  EXPECT_THAT(
      list_failures({make_device_row("a", "k", 0, 1e-4)}, {make_device_row("a", "k", 0, 2e-4)}),
      HasSubstr("a: time"));
  EXPECT_THAT(list_failures({make_host_row("a", 1)}, {make_host_row("a", 0.5, 1)}),
              HasSubstr("slower for each launch"));
}

TEST_F(trace_diff, the_time_gate_fails_on_a_label_that_it_cannot_compare) {
  options.gate_on_time = true;
  const auto timed = make_host_row("a", 1);
  const auto untimed = make_host_row("a", {});
  const auto other = make_host_row("b", 1);
  auto partly_timed = timed;
  partly_timed.timed_count = 9;
  EXPECT_EQ(list_failures({timed}, {untimed}), "a: no longer has a time\n");
  EXPECT_EQ(list_failures({timed}, {partly_timed}), "a: no longer has a time\n");
  EXPECT_EQ(list_failures({timed, other}, {other}), "a: no such label now\n");
  EXPECT_THAT(list_failures({untimed, other}, {timed, other}), HasSubstr("a: time not compared"));
  EXPECT_EQ(list_failures({untimed}, {untimed}), "");
  EXPECT_EQ(diff.timings_compared, 0U);
}

TEST_F(trace_diff, a_renamed_label_is_followed_by_its_kernel) {
  auto renamed = make_device_row("b", "k");
  EXPECT_EQ(list_failures({make_device_row("a", "k")}, {renamed}), "");
  renamed.block = Extents{64, 1, 1};
  EXPECT_EQ(list_failures({make_device_row("a", "k")}, {renamed}),
            "b: new label, block size 128 -> 64\n");
}

TEST_F(trace_diff, a_new_label_fails_if_it_spills_where_a_lost_one_did_not) {
  const auto kept = make_device_row("kept", "j");
  const auto spilling = make_device_row("b", "l", 64);
  EXPECT_EQ(list_failures({kept}, {kept, spilling}), "");
  EXPECT_EQ(list_failures({kept, make_device_row("a", "k", 64)}, {kept, spilling}), "");
  EXPECT_THAT(list_failures({kept, make_device_row("a", "k")}, {kept, spilling}),
              testing::AllOf(HasSubstr("b: new label, now spills"), HasSubstr("(was \"a\")")));
  EXPECT_THAT(list_failures({kept}, {kept, make_device_row("b", "j", 64)}),
              HasSubstr("now spills"));
}

TEST_F(trace_diff, a_large_growth_in_spills_fails_under_any_name) {
  for (const auto& [label, kernel] : {std::pair("a", "k"), {"a", "l"}, {"b", "k"}, {"b", "l"}}) {
    const auto before = make_device_row("a", "k", 512);
    EXPECT_THAT(list_failures({before}, {make_device_row(label, kernel, 4096)}),
                HasSubstr("private bytes 512 -> 4096"));
    EXPECT_EQ(list_failures({before}, {make_device_row(label, kernel, 520)}), "");
  }
}

TEST_F(trace_diff, a_new_label_with_unknown_spills_is_not_taken_as_free_of_them) {
  auto unknown = make_device_row("b", "l", 64);
  unknown.kernel.spills.reset();
  EXPECT_THAT(list_failures({make_device_row("a", "k")}, {unknown}), HasSubstr("b: new label"));
  options.strict = true;
  EXPECT_EQ(list_failures({}, {unknown}), "b: new label, may spill\n");
}

TEST_F(trace_diff, a_renamed_kernel_that_spills_fails_beside_one_that_already_spilled) {
  const auto spilling = make_device_row("a", "j", 64);
  EXPECT_THAT(list_failures({spilling, make_device_row("a", "k")},
                            {spilling, make_device_row("a", "l", 64)}),
              HasSubstr("a: now spills"));
}

TEST_F(trace_diff, a_label_that_moves_to_the_host_fails) {
  EXPECT_EQ(list_failures({make_device_row("a", "k")}, {make_host_row("a", 1)}),
            "a: now runs on the host\n");
  options.ignore_target = true;
  EXPECT_EQ(list_failures({make_device_row("a", "k")}, {make_host_row("a", 1)}), "");
}

}  // namespace
}  // namespace assay
