#include "../support/report_run.hpp"

namespace assay {

using namespace model;

namespace {

using report_verdict = ReportRun;

TEST_F(report_verdict, follows_the_statuses_and_strictness) {
  for (std::size_t i = 0; i < status_names.size(); ++i) {
    const auto status = static_cast<Status>(i);
    auto report = make_suite_report("n1", status);
    EXPECT_EQ(get_exit_status(report), is_failure(status) ? 1 : 0) << out;
    report.environment["run.strict"] = "yes";
    EXPECT_EQ(get_exit_status(report), is_failure(status) || status == Status::known_fault ? 1 : 0)
        << out;
  }
  store("lenient.json", {.environment = {{"run.strict", "no"}},
                         .cases = make_suite_report("n1", Status::known_fault).cases});
  store("strict.json", {.environment = {{"run.strict", "yes"}}});
  EXPECT_EQ(run("assay report lenient.json strict.json"), 1);
}

TEST_F(report_verdict, names_each_reason) {
  const auto get_first_line = [&](const auto& edit) {
    auto report = make_suite_report();
    edit(report);
    EXPECT_EQ(get_exit_status(report), 1);
    return out.substr(0, out.find('\n'));
  };
  EXPECT_EQ(get_first_line([](Report& r) { r.complete = false; }),
            "FAILED: the report is incomplete.");
  EXPECT_EQ(get_first_line([](Report& r) { r = {}; }), "FAILED: the report has nothing in it.");
  EXPECT_EQ(get_first_line([](Report& r) { r.timings = {{"triad"}}; }),
            "FAILED: 1 timing is unverified.");
  EXPECT_EQ(get_first_line([](Report& r) { r.cases[0].findings = {{}}; }), "FAILED: 1 case fails.");
  EXPECT_EQ(get_first_line([](Report& r) { r.atomics[0].status = Status::crash; }),
            "FAILED: 1 atomic operation fails.");
  EXPECT_EQ(get_first_line(
                [](Report& r) { r.launches = {{.label = "x", .succeeded = false, .count = 2}}; }),
            "FAILED: 2 launches failed.");
  EXPECT_EQ(get_first_line([](Report& r) { r.cases.push_back({"hip.a", Status::skip, "hip"}); }),
            "FAILED: 1 backend ran no case.");
}

TEST_F(report_verdict, is_the_same_in_every_format) {
  for (const bool passes : {true, false}) {
    const auto report = make_suite_report("n1", passes ? Status::pass : Status::fail);
    const std::string verdict = passes ? "PASSED" : "FAILED";
    for (const auto& [format, text] : {std::pair<std::string, std::string>("table", verdict),
                                       {"markdown", "## " + verdict},
                                       {"html", "<h1>" + verdict},
                                       {"json", passes ? "\"holds\": true" : "\"holds\": false"}}) {
      EXPECT_EQ(get_exit_status(report, "--format " + format), passes ? 0 : 1);
      EXPECT_THAT(out, HasSubstr(text));
    }
    EXPECT_EQ(get_exit_status({.cases = report.cases}, "--format csv"), passes ? 0 : 1);
    EXPECT_THAT(err, HasSubstr(verdict));
  }
}

TEST_F(report_verdict, an_unreadable_input_is_never_a_pass) {
  store("good.json", make_suite_report());
  write("bad.json", "{");
  EXPECT_EQ(run("assay report bad.json -o merged.json"), 2);
  EXPECT_THAT(err, HasSubstr("bad.json"));
  EXPECT_NE(run("test -e merged.json"), 0);
  EXPECT_EQ(run("assay report good.json bad.json -o merged.json"), 2);
  EXPECT_THAT(err, HasSubstr("bad.json"));
  EXPECT_EQ(run("assay report merged.json"), 1);
  run("assay diff good.json merged.json -o changes.json");
  EXPECT_EQ(run("assay report good.json changes.json"), 2);
  EXPECT_THAT(err, HasSubstr("is the result of diff or check"));
}

}  // namespace
}  // namespace assay
