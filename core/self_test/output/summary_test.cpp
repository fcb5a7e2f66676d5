#include <gmock/gmock.h>

#include <assay/output/device_sheet_text.hpp>
#include <assay/output/junit.hpp>
#include <assay/support/text.hpp>

namespace assay {

using namespace model;
using namespace output;
using namespace results;
using namespace support;

namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

Report make_case_report(Status status, const std::string& text) {
  return {.cases = {{.id = "cuda.sum",
                     .status = status,
                     .backend = "cuda",
                     .findings = {{text, status, text, text, "kokkos#1"}}}}};
}

std::string render_junit(Report report, bool strict) {
  report.environment["run.strict"] = strict ? "yes" : "no";
  report.cases[0].points = 1;
  return format_junit({assess_report(report)});
}

std::string render_summary(const Report& report) { return format_summary({assess_report(report)}); }

TEST(summary, input_text_is_escaped) {
  const auto report = make_case_report(Status::fail, "<a b=\"c\">&\x1b[2J");
  EXPECT_THAT(render_junit(report, false),
              AllOf(HasSubstr("&#60;a b=&#34;c&#34;&#62;&#38;\\x1b[2J"), Not(HasSubstr("<a "))));
  EXPECT_THAT(render_summary(report), AllOf(HasSubstr("\\x1b[2J"), Not(HasSubstr("\x1b"))));
  EXPECT_EQ(quote_shell_argument("it's $(here)"), "'it'\\''s $(here)'");
}

TEST(summary, a_known_fault_is_never_shown_as_a_pass) {
  const auto report = make_case_report(Status::known_fault, "sums are lost");
  EXPECT_THAT(render_junit(report, false),
              HasSubstr("<skipped message=\"known_fault: sums are lost\""));
  EXPECT_THAT(render_junit(report, true),
              AllOf(HasSubstr("<failure "), HasSubstr("failures=\"1\"")));
  EXPECT_THAT(render_summary(report), HasSubstr("sums are lost [kokkos#1]\n    cuda.sum"));
}

TEST(device_sheet_text, an_unknown_value_is_a_dash) {
  const Report report{.limits = {{"cuda", "warp_size", 32, 32, 32},
                                 {"cuda", "grid_x", std::nullopt, 65535, 0, "a\x1b"},
                                 {"cuda", "team_size", 1024, std::nullopt, std::nullopt}},
                      .atomics = {{"cuda", "int8", "add", Status::pass},
                                  {"cuda", "int8", "or", Status::known_fault},
                                  {"cuda", "float", "add", Status::crash},
                                  {"cuda", "float", "add", Status::pass, "n2"}}};
  EXPECT_THAT(format_device_sheet(report), ::testing::StartsWith(R"(Device sheet of cuda

  limit      Kokkos  vendor  achieved  note
  warp_size      32      32        32
  grid_x          -   65535         0  a\x1b
  team_size    1024       -         -  THE LAUNCH FAILED.

  atomics  int8         float
  add      pass         crash
  or       known_fault  -

Device sheet of cuda on n2

  atomics  float
  add      pass
)"));
  EXPECT_EQ(format_device_sheet({}), "");
}

TEST(summary, the_device_warning_comes_last) {
  auto report = make_case_report(Status::fail, "wrong");
  EXPECT_THAT(render_summary(report), Not(HasSubstr("Warnings")));
  report.environment["device.warning"] = "another device";
  report.limits = {{"cuda", "warp_size"}};
  EXPECT_THAT(render_summary(report),
              ::testing::EndsWith("\nWarnings:\n  another device\nFAILED: 1 case fails.\n"));
  EXPECT_THAT(format_device_sheet(report), ::testing::StartsWith("WARNING: another device\n"));
}

TEST(matches_pattern, only_the_asterisk_is_special) {
  EXPECT_TRUE(matches_pattern("Min<*> [a?] *", "Min<float> [a?] ties"));
  EXPECT_FALSE(matches_pattern("n=1", "n=10"));
  EXPECT_FALSE(matches_pattern("ab*ba", "aba"));
  EXPECT_FALSE(matches_pattern("n=?", "n=1"));
}

}  // namespace
}  // namespace assay
