#include "../support/report_run.hpp"

#include <assay/serialization/report_json.hpp>

namespace assay {

using namespace model;
using namespace serialization;

namespace {

using testing::AllOf;
using testing::ContainsRegex;

/// Three runs on one host, of which only Kokkos 5.1.1 fails.
struct report_configurations : ReportRun {
  report_configurations() {
    store("a.json", make_run("5.0.2"));
    store("b.json", make_run("5.1.1", Status::fail));
    store("c.json", make_run("5.2.0"));
  }

  static Report make_run(const std::string& version, Status status = Status::pass,
                         const std::string& host = "n1") {
    auto report = make_suite_report(host, status);
    report.environment.insert(
        {{"kokkos.version", version}, {"compiler.name", "nvcc 13"}, {"device.name", "H200"}});
    return report;
  }
};

TEST_F(report_configurations, a_failure_is_attributed_to_its_own_configuration_in_every_format) {
  for (const auto* format : {"table", "summary", "markdown", "html", "json", "junit"}) {
    EXPECT_EQ(run(std::string("assay report a.json b.json c.json --format ") + format), 1);
    EXPECT_THAT(out, AllOf(HasSubstr("Kokkos 5.0.2"), HasSubstr("Kokkos 5.2.0"))) << format;
    EXPECT_THAT(out, ContainsRegex("Kokkos 5.1.1(: 1 case fails|\" tests=\"2\" failures=\"1\")"));
    EXPECT_THAT(out, Not(ContainsRegex("Kokkos 5.(0.2|2.0): 1 case"))) << format;
  }
  run("assay report c.json a.json b.json");
  EXPECT_THAT(
      out, ContainsRegex("Kokkos 5.0.2 +Kokkos 5.1.1 +Kokkos 5.2.0\ncuda.b +pass +fail +pass\n"));
  EXPECT_EQ(run("assay report a.json c.json"), 0) << out;
}

TEST_F(report_configurations, csv_has_a_configuration_column) {
  for (const std::string version : {"1", "2"})
    store(version + ".json",
          {.environment = {{"kokkos.version", version}}, .cases = make_suite_report().cases});
  run("assay report 1.json 2.json --format csv");
  EXPECT_THAT(out, AllOf(HasSubstr(",configuration\n"), HasSubstr("pass,cuda.b,,Kokkos 2\n")));
  run("assay scan a.json c.json --format csv");
  EXPECT_THAT(out, HasSubstr(",s,Kokkos 5.2.0\n"));
}

TEST_F(report_configurations, each_identity_property_separates_timings) {
  for (const auto* property : {"kokkos.version", "compiler.name", "device.name",
                               "device.architecture", "compiler.build_type", "kokkos.options"}) {
    for (const int seconds : {1, 9}) {
      store(std::to_string(seconds) + ".json",
            {.environment = {{property, "<b>" + std::to_string(seconds)}},
             .timings = {{.probe = "triad", .seconds = seconds, .verified = true}}});
    }
    EXPECT_EQ(run("assay report 1.json 9.json"), 0);
    EXPECT_THAT(out, ContainsRegex("triad +1.00 s +9.00 s\n")) << property;
    run("assay report 1.json 9.json --format html");
    EXPECT_THAT(out, Not(HasSubstr("<b>")));
  }
}

TEST_F(report_configurations, merging_in_steps_gives_the_same_report) {
  store("d.json", make_run("5.0.2", Status::pass, "n2"));
  run("assay report a.json b.json c.json d.json -o direct.json");
  run("assay report a.json b.json -o ab.json; assay report d.json c.json -o dc.json");
  EXPECT_EQ(run("assay report ab.json dc.json -o steps.json"), 1);
  EXPECT_EQ(read("steps.json"), read("direct.json"));
  const auto merged = read_report(directory / "direct.json");
  ASSERT_EQ(merged.configurations.size(), 3U);
  EXPECT_EQ(merged.environment.count("kokkos.version"), 0U);
  EXPECT_EQ(merged.cases.at(0).node, "n1,n2");
  EXPECT_EQ(merged.kernels.at(1).configuration, "Kokkos 5.1.1");
}

TEST_F(report_configurations, a_report_with_fewer_properties_joins_the_one_that_it_agrees_with) {
  store("bench.json", {.environment = {{"kokkos.version", "5.2.0"}},
                       .timings = {{.probe = "triad", .seconds = 1, .verified = true}}});
  store("scan.json", {.kernels = make_suite_report().kernels});
  EXPECT_EQ(run("assay report a.json c.json bench.json scan.json -o all.json"), 0) << err;
  const auto merged = read_report(directory / "all.json");
  EXPECT_EQ(merged.timings.at(0).configuration, "Kokkos 5.2.0");
  EXPECT_EQ(merged.kernels.back().configuration, "unknown configuration");
}

TEST_F(report_configurations, a_stored_fleet_with_two_versions_is_separated) {
  store("fleet.json", {.cases = {{.id = "cuda.a", .status = Status::pass, .node = "n1,n2"},
                                 {.id = "cuda.b", .status = Status::pass, .node = "n1"},
                                 {.id = "cuda.b", .status = Status::fail, .node = "n2"}},
                       .nodes = {{"n1", Node::State::complete, "", {{"kokkos.version", "5.0"}}},
                                 {"n2", Node::State::complete, "", {{"kokkos.version", "5.1"}}}}});
  EXPECT_EQ(run("assay report fleet.json -o all.json"), 1);
  EXPECT_THAT(err, HasSubstr("FAILED: Kokkos 5.1: 1 case fails."));
  EXPECT_EQ(read_report(directory / "all.json").cases.size(), 4U);
}

TEST_F(report_configurations, an_expected_node_may_report_in_any_configuration) {
  store("d.json", make_run("5.2.0", Status::pass, "n2"));
  EXPECT_EQ(run("assay report a.json d.json --expect-node n1,n2"), 0) << out;
  EXPECT_EQ(run("assay report a.json d.json --expect-node n1,n3"), 1);
  EXPECT_THAT(out, HasSubstr("1 node never reported"));
}

TEST_F(report_configurations, a_baseline_is_compared_configuration_by_configuration) {
  store("a.json", make_run("5.0.2", Status::skip));
  ASSERT_EQ(run("assay report a.json c.json --baseline base.json --accept"), 0) << err;
  EXPECT_EQ(run("assay report c.json a.json --baseline base.json"), 0) << out;
  EXPECT_EQ(run("assay report c.json --baseline base.json"), 1);
  EXPECT_THAT(out, HasSubstr("no such configuration now"));
  EXPECT_EQ(run("assay report c.json --baseline base.json --accept"), 2);
  EXPECT_THAT(err, HasSubstr("it has 1 configuration, and the baseline 2"));
  store("c.json", make_run("5.2.0", Status::skip));
  EXPECT_EQ(run("assay report a.json c.json --baseline base.json"), 1);
  EXPECT_THAT(out, HasSubstr("pass -> skip"));
}

}  // namespace
}  // namespace assay
