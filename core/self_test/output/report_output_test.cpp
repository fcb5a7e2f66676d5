#include <assay/output/writers/output_formats.hpp>
#include <assay/serialization/report_json.hpp>

#include "../support/report_run.hpp"

namespace assay {

using namespace model;
using namespace output;
using namespace serialization;
using namespace support;

namespace {

using report_output = ReportRun;

TEST(output_formats, the_name_overrides_the_extension) {
  EXPECT_EQ(select_output_format("csv", "a.json", true).format, OutputFormat::csv);
  EXPECT_EQ(select_output_format("", "a.htm", true).format, OutputFormat::html);
  EXPECT_EQ(select_output_format("", "a.txt", true).format, OutputFormat::table);
}

TEST(output_formats, only_the_report_command_selects_junit) {
  EXPECT_EQ(select_output_format("", "a.xml", true).format, OutputFormat::junit);
  EXPECT_EQ(select_output_format("", "a.xml", false).format, OutputFormat::table);
}

TEST_F(report_output, markdown_escapes_input_text) {
  EXPECT_EQ(run("assay report --format markdown " + quote_shell_argument(ASSAY_SCHEMA_1_REPORT)),
            1);
  EXPECT_THAT(out, StartsWith("## FAILED"));
  EXPECT_THAT(out, HasSubstr("``````text\ncuda.teams: fail on n2\n"));
  EXPECT_THAT(out, HasSubstr("  $ ASSAY_POINT='<a & \"b\">' ./assay-suite\n"));
  EXPECT_THAT(out, HasSubstr("```text\nA large <tile> | is skipped [fixed in 5.0]\n"));
  EXPECT_THAT(out, HasSubstr("| 1024 | ? | 512 | overstated |"));
}

TEST_F(report_output, a_partly_tried_limit_differs_only_if_achieved_is_less_than_tried) {
  auto report = make_suite_report("n1");
  report.limits = {{.name = "grid_x", .vendor = 900, .achieved = 20, .tried = 20},
                   {.name = "grid_y", .vendor = 900, .achieved = 10, .tried = 20}};
  write("r.json", to_json(report));
  EXPECT_EQ(run("assay report --format markdown r.json"), 0);
  EXPECT_THAT(out, testing::ContainsRegex("900 \\| 20 \\| +\\|"));
  EXPECT_THAT(out, HasSubstr("| 900 | 10 | differs |"));
}

TEST_F(report_output, markdown_fits_a_job_summary) {
  Report report;
  for (int i = 0; i < 300; ++i) {
    const auto text = std::to_string(i) + std::string(10000, '|');
    report.cases.push_back({.id = text,
                            .rerun = text,
                            .findings = {{text, Status::fail, text}, {text, Status::skip, text}}});
  }
  EXPECT_EQ(get_exit_status(report, "--format markdown"), 1);
  EXPECT_LT(out.size(), 200'000U);
  EXPECT_THAT(out, StartsWith("## FAILED: 300 cases fail."));
  EXPECT_THAT(out, testing::ContainsRegex("And [0-9]+ more"));
}

TEST_F(report_output, only_a_terminal_gets_colour) {
  store("a.json", make_suite_report());
  store("b.json", make_suite_report("n1", Status::fail));
  write("budget.toml", "[[kernel]]\nname = 'k'\nregisters = 1\n");
  for (const std::string line :
       {"report b.json", "diff a.json b.json", "check --budget budget.toml a.json"}) {
    const auto on_terminal = "TERM=xterm script -qc 'assay " + line + "' /dev/null </dev/null";
    run("NO_COLOR= " + on_terminal);
    EXPECT_THAT(out, HasSubstr("\x1b[1;31m")) << line;
    run("NO_COLOR=1 " + on_terminal + "; assay " + line);
    EXPECT_THAT(out, Not(HasSubstr("\x1b"))) << line;
  }
}

TEST_F(report_output, the_output_never_replaces_an_input_or_a_binary) {
  store("d/a.json", make_suite_report());
  run("cp /bin/true program && ln -s d/a.json link.json");
  for (const auto& [line, message] :
       {std::pair("report d -o link.json", "both an input and the output"),
        {"report d -o program", "is a binary file or a program"},
        {"diff d/a.json link.json -o program", "is a binary file or a program"}}) {
    EXPECT_EQ(run(std::string("assay ") + line), 2) << line;
    EXPECT_THAT(err, HasSubstr(message));
  }
  EXPECT_EQ(run("cmp program /bin/true"), 0);
}

TEST_F(report_output, other_commands_reject_html) {
  store("a.json", make_suite_report());
  EXPECT_EQ(run("assay diff a.json a.json -o x.html"), 2);
  EXPECT_THAT(err, HasSubstr("only `assay report` writes HTML"));
  EXPECT_EQ(run("assay scan a.json --format html"), 2);
  EXPECT_THAT(err, HasSubstr("--format"));
}

}  // namespace
}  // namespace assay
