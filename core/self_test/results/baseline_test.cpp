#include "../support/report_run.hpp"

namespace assay {

using namespace model;

namespace {

struct report_baseline : ReportRun {
  int accept(const Report& report) {
    return get_exit_status(report, "--baseline new/b.json --accept");
  }
  int compare(const Report& report, const std::string& options = "") {
    return get_exit_status(report, "--baseline new/b.json " + options);
  }

  static Report make_timed_report(double low, double high, bool verified = true) {
    return {.timings = {{"triad", "kokkos", "cuda", (low + high) / 2, low, high, verified}}};
  }
};

TEST_F(report_baseline, a_missing_one_fails_and_its_command_creates_it) {
  store("it's.json", make_suite_report());
  EXPECT_EQ(run("assay report it*.json --baseline 'a b/c.json' -o summary.md"), 1);
  EXPECT_EQ(run("sed -n 's/^  \\$ //p' summary.md | sh"), 0) << err;
  EXPECT_EQ(run("assay report it*.json --baseline 'a b/c.json'"), 0) << out;
}

TEST_F(report_baseline, a_regression_fails_until_it_is_accepted) {
  auto spilling = make_suite_report(), shorter = make_suite_report(),
       without_atomics = make_suite_report();
  spilling.kernels[0].spills = true;
  shorter.cases.pop_back();
  shorter.requests[0].cases.pop_back();
  without_atomics.atomics.clear();
  for (const auto& regressed :
       {spilling, shorter, without_atomics, make_suite_report("n1", Status::skip),
        make_suite_report("n1", Status::known_fault)}) {
    EXPECT_EQ(accept(make_suite_report()), 0);
    EXPECT_EQ(compare(regressed), 1);
    EXPECT_THAT(out, StartsWith("FAILED: 1 regression"));
    EXPECT_EQ(accept(regressed), 0);
    EXPECT_EQ(compare(regressed), 0);
  }
  EXPECT_EQ(compare({.cases = {{"hip.a", Status::pass}}}), 1);
  EXPECT_THAT(out, testing::AllOf(HasSubstr("nothing in common"), HasSubstr("cuda.a")));
}

TEST_F(report_baseline, a_trace_that_is_left_out_fails) {
  auto traced = make_suite_report();
  traced.launches = {{.label = "x", .succeeded = true, .count = 1}};
  accept(traced);
  EXPECT_EQ(compare(traced), 0);
  EXPECT_EQ(compare(make_suite_report()), 1);
}

TEST_F(report_baseline, does_not_suppress_a_failure) {
  EXPECT_EQ(accept(make_suite_report("n1", Status::fail)), 1);
  EXPECT_EQ(compare(make_suite_report("n1", Status::fail)), 1);
  EXPECT_EQ(compare(make_suite_report()), 0);
}

TEST_F(report_baseline, an_intermittent_fault_is_not_a_regression) {
  auto report = make_suite_report("n1", Status::known_fault);
  report.cases[1].findings = {{.status = Status::known_fault, .intermittent = true}};
  accept(make_suite_report());
  EXPECT_EQ(compare(report), 0);
  report.cases[1].findings.push_back({.status = Status::known_fault});
  EXPECT_EQ(compare(report), 1);
}

TEST_F(report_baseline, is_the_same_file_for_another_run) {
  const auto read_accepted_baseline = [&](const std::string& run, double seconds) {
    auto report = make_suite_report(run, Status::known_fault);
    report.environment["run.started"] = report.cases[1].rerun = report.kernels[0].file = run;
    report.cases[1].findings = {{"n=1", Status::known_fault, run}};
    report.cases[1].seconds = seconds;
    report.launches = {{.label = "x", .succeeded = true, .count = 1, .seconds = seconds},
                       {.label = "y", .succeeded = true, .count = 1, .seconds = 2}};
    EXPECT_EQ(accept(report), 0);
    return read("new/b.json");
  };
  EXPECT_EQ(read_accepted_baseline("monday", 1), read_accepted_baseline("friday", 3));
}

TEST_F(report_baseline, accept_rejects_incomplete_reports_and_other_files) {
  accept(make_suite_report());
  const auto stored = read("new/b.json");
  auto incomplete = make_suite_report("n1", Status::skip);
  incomplete.complete = false;
  EXPECT_EQ(accept(incomplete), 2);
  EXPECT_THAT(err, HasSubstr("the report is incomplete"));
  EXPECT_EQ(accept({}), 2);
  EXPECT_THAT(err, HasSubstr("the report has nothing in it"));
  EXPECT_EQ(get_exit_status(make_suite_report("n1", Status::skip),
                            "--baseline new/b.json --accept --expect-node n2"),
            2);
  EXPECT_THAT(err, HasSubstr("the report is incomplete"));
  EXPECT_EQ(compare(make_suite_report(), "-o ./new/b.json"), 2);
  EXPECT_THAT(err, HasSubstr("new/b.json: "));
  EXPECT_EQ(read("new/b.json"), stored);
  write("notes", "{}");
  for (const auto& [options, message] : {std::pair("--baseline notes --accept", "notes: "),
                                         {"--accept", "--baseline"},
                                         {"--baseline r.json", "r.json: "},
                                         {"--baseline ''", "--baseline"}}) {
    EXPECT_EQ(get_exit_status(make_suite_report(), options), 2) << options;
    EXPECT_THAT(err, HasSubstr(message)) << options;
  }
  EXPECT_EQ(read("notes"), "{}");
}

TEST_F(report_baseline, time_counts_outside_the_spread_and_gates_only_on_request) {
  accept(make_timed_report(1, 2));
  for (const auto& same :
       {make_timed_report(1.9, 5), make_timed_report(2.05, 2.06), make_timed_report(0.1, 0.98)}) {
    EXPECT_EQ(compare(same, "--gate-on-time"), 0);
    EXPECT_THAT(out, Not(HasSubstr("times as")));
  }
  EXPECT_EQ(compare(make_timed_report(2.5, 3.5)), 0);
  EXPECT_THAT(out, HasSubstr("time 1.50 s -> 3.00 s, 2 times as slow"));
  EXPECT_EQ(compare(make_timed_report(2.5, 3.5), "--gate-on-time"), 1);
  EXPECT_EQ(run("assay diff new/b.json r.json"), 0);
  EXPECT_EQ(run("assay diff new/b.json r.json --gate-on-time"), 1);
  EXPECT_EQ(run("assay diff r.json new/b.json --gate-on-time"), 0);
  EXPECT_THAT(out, HasSubstr("2 times as fast"));
  store("wrong.json", make_timed_report(1, 2, false));
  EXPECT_EQ(run("assay diff r.json wrong.json"), 1);
  EXPECT_THAT(out, HasSubstr("verified -> unverified"));
  auto other = make_timed_report(1, 2);
  other.timings.push_back({.probe = "scan", .seconds = 1, .verified = true});
  accept(other);
  EXPECT_EQ(compare(make_timed_report(1, 2)), 1);
  EXPECT_THAT(out, HasSubstr("no such timing now"));
}

TEST_F(report_baseline, the_times_of_launches_gate_only_if_they_were_stored) {
  const auto make_trace = [](double seconds) {
    return Report{
        .launches = {
            {.label = "x", .succeeded = true, .count = 1, .timed_count = 1, .seconds = seconds}}};
  };
  accept(make_trace(1));
  EXPECT_EQ(compare(make_trace(9), "--gate-on-time"), 2);
  EXPECT_THAT(err, HasSubstr("has no times for its launches"));
  EXPECT_EQ(compare(make_trace(1), "--gate-on-time --accept"), 0);
  EXPECT_EQ(compare(make_trace(1), "--gate-on-time"), 0);
  EXPECT_EQ(compare(make_trace(9), "--gate-on-time"), 1);
}

TEST_F(report_baseline, times_of_another_size_are_not_compared) {
  const auto set_array_size = [](Report report, const char* side) {
    report.environment["bench.cuda.side"] = side;
    return report;
  };
  accept(set_array_size(make_timed_report(10, 20), "384"));
  EXPECT_EQ(compare(set_array_size(make_timed_report(1, 2), "384"), "--gate-on-time"), 0);
  EXPECT_THAT(out, HasSubstr("10 times as fast"));
  EXPECT_EQ(compare(set_array_size(make_timed_report(1, 2), "48")), 0);
  EXPECT_THAT(out, HasSubstr("not compared"));
  EXPECT_EQ(compare(set_array_size(make_timed_report(1, 2), "48"), "--gate-on-time"), 1);
}

TEST_F(report_baseline, a_changed_limit_is_listed) {
  accept(make_suite_report());
  auto report = make_suite_report();
  report.limits[0].vendor = 64;
  EXPECT_EQ(compare(report), 0);
  EXPECT_THAT(out, HasSubstr("-> (kokkos 32, vendor 64, achieved 32)"));
}

}  // namespace
}  // namespace assay
