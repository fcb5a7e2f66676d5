// Compares the requested cases and backends with the results.

#include "../support/report_run.hpp"

namespace assay {

using namespace model;

namespace {

using report_requests = ReportRun;

Report make_partial_run() {
  auto report = ReportRun::make_suite_report();
  report.cases.pop_back();
  report.requests = {{.cases = {"cuda.a"}, .omitted_cases = {"cuda.b"}}};
  return report;
}

TEST_F(report_requests, a_requested_case_or_backend_with_no_result_fails) {
  auto report = make_suite_report();
  report.cases.pop_back();
  EXPECT_EQ(get_exit_status(report), 1);
  EXPECT_THAT(out, StartsWith("FAILED: 1 requested case has no result."));
  EXPECT_THAT(out, HasSubstr("with no result\n    cuda.b\n"));
  EXPECT_EQ(get_exit_status(report, "--format junit"), 1);
  EXPECT_THAT(out,
              testing::ContainsRegex("run.verdict[^>]*><failure message=\"FAILED: 1 requested"));

  (report = make_suite_report()).requests[0].backends = {"cuda", "hip"};
  EXPECT_EQ(get_exit_status(report), 1);
  EXPECT_THAT(out, HasSubstr("no case ran for the backend \"hip\""));
}

TEST_F(report_requests, a_case_must_have_a_result_on_each_node) {
  auto report = make_suite_report("n2");
  report.cases.pop_back();
  store("n1.json", make_suite_report("n1"));
  EXPECT_EQ(get_exit_status(report, "n1.json"), 1);
  EXPECT_THAT(out, HasSubstr("with no result on n2\n"));
}

TEST_F(report_requests, a_backend_has_run_if_a_point_has) {
  const auto get_status = [&](Status status, int point_count) {
    return get_exit_status({.cases = {{"hip.a", status, "hip", "", 0, point_count}}});
  };
  EXPECT_EQ(get_status(Status::not_built, 3), 0);
  EXPECT_EQ(get_status(Status::not_built, 0), 1);
  EXPECT_EQ(get_status(Status::known_fault, 3), 0);
  EXPECT_EQ(get_status(Status::known_fault, 0), 1) << "every point was withheld";
}

TEST_F(report_requests, a_partial_run_is_marked_unless_another_run_completes_it) {
  for (const auto* format : {"table", "summary", "markdown", "html", "json"}) {
    EXPECT_EQ(get_exit_status(make_partial_run(), std::string("--format ") + format), 0);
    EXPECT_THAT(out, HasSubstr("1 case was not selected: cuda.b")) << format;
  }
  EXPECT_EQ(get_exit_status(make_partial_run()), 0);
  EXPECT_THAT(out, StartsWith("PASSED: no fault found. This is a partial run.\n"));
  store("rest.json", {.cases = {make_suite_report().cases[1]},
                      .requests = {{.cases = {"cuda.b"}, .omitted_cases = {"cuda.a"}}}});
  EXPECT_EQ(run("assay report r.json rest.json"), 0);
  EXPECT_THAT(out, Not(HasSubstr("artial")));
}

TEST_F(report_requests, the_verdict_counts_the_points_that_could_not_be_tested) {
  auto report = make_suite_report("n1", Status::skip);
  report.cases[1].findings = {{"int add", Status::skip, "not tested: no contention"}};
  EXPECT_EQ(get_exit_status(report, "--format summary"), 0);
  EXPECT_THAT(out, HasSubstr("not tested: no contention\n    cuda.b (1 point)\n"));
  EXPECT_THAT(out, testing::EndsWith("1 point could not be tested.\n"));
}

TEST_F(report_requests, a_partial_run_does_not_replace_a_baseline_that_covers_more) {
  auto full_run = make_suite_report();
  full_run.environment["run.tier"] = "full";
  full_run.timings = {{.probe = "triad", .seconds = 1, .verified = true}};
  ASSERT_EQ(get_exit_status(full_run, "--baseline b.json --accept"), 0);
  const auto stored = read("b.json");
  const auto expect_accept_error = [&](const char* message, const auto& edit) {
    auto report = full_run;
    edit(report);
    EXPECT_EQ(get_exit_status(report, "--baseline b.json --accept"), 2) << message;
    EXPECT_THAT(err, HasSubstr(message));
    EXPECT_EQ(read("b.json"), stored);
  };
  expect_accept_error("lacks 1 case of the baseline (cuda.b)",
                      [](Report& r) { r = make_partial_run(); });
  expect_accept_error("lacks 1 case", [](Report& r) { r.cases.pop_back(), r.requests.clear(); });
  expect_accept_error("is incomplete", [](Report& r) { r.cases.pop_back(); });
  expect_accept_error("run.points = \"n=1\"",
                      [](Report& r) { r.environment["run.points"] = "n=1"; });
  expect_accept_error("run.part", [](Report& r) { r.environment["run.part"] = "a"; });
  expect_accept_error("default tier", [](Report& r) { r.environment["run.tier"] = "default"; });
  expect_accept_error("no timings", [](Report& r) { r.timings.clear(); });

  EXPECT_EQ(get_exit_status(make_partial_run(), "--baseline partial.json --accept"), 0);
  EXPECT_EQ(get_exit_status(make_partial_run(), "--baseline partial.json --accept"), 0);
}

TEST_F(report_requests, a_point_that_newly_skips_or_has_a_known_fault_is_a_regression) {
  auto before = make_suite_report("n1", Status::known_fault);
  before.cases[1].points = 5;
  before.cases[1].findings = {{"n=1", Status::known_fault}, {"n=2", Status::skip, "too large"}};
  ASSERT_EQ(get_exit_status(before, "--baseline b.json --accept"), 0);
  const auto compare = [&](const Finding& finding, int point_count = 5) {
    auto after = before;
    after.cases[1].findings.push_back(finding);
    after.cases[1].points = point_count;
    return get_exit_status(after, "--baseline b.json");
  };
  EXPECT_EQ(compare({"n=3", Status::known_fault}), 1);
  EXPECT_THAT(out, HasSubstr("has a known fault at new points: n=3"));
  EXPECT_EQ(compare({"n=3", Status::skip, "out of memory"}), 1);
  EXPECT_THAT(out, HasSubstr("skips at new points: n=3"));
  EXPECT_EQ(compare({"n=3", Status::not_built, "too old"}), 1);
  EXPECT_EQ(compare({"n=3", Status::unexpected_pass}, 4), 1);
  EXPECT_THAT(out, HasSubstr("points that ran 5 -> 4"));
  EXPECT_EQ(compare({.point = "n=3", .status = Status::known_fault, .intermittent = true}, 6), 0);
}

TEST_F(report_requests, a_time_gate_with_no_time_is_an_error) {
  ASSERT_EQ(get_exit_status(make_suite_report(), "--baseline b.json --accept"), 0);
  for (const auto* command : {"report r.json --baseline b.json", "diff b.json r.json"}) {
    EXPECT_EQ(run(std::string("assay ") + command + " --gate-on-time"), 2);
    EXPECT_THAT(err, HasSubstr("--gate-on-time cannot apply"));
  }
}

}  // namespace
}  // namespace assay
