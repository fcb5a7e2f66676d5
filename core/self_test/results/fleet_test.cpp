#include "../support/report_run.hpp"

#include <assay/serialization/report_json.hpp>

namespace assay {

using namespace model;
using namespace serialization;

namespace {

using testing::ContainsRegex;

/// Three nodes that agree, in the directory `f`.
struct report_fleet : ReportRun {
  report_fleet() {
    for (const std::string node : {"n1", "n2", "n3"})
      store("f/" + node + ".json", make_suite_report(node));
  }

  int run_with_third_node(const Report& report) {
    store("f/n3.json", report);
    return run("assay report f");
  }
};

TEST_F(report_fleet, rows_that_nodes_share_are_stored_once) {
  ASSERT_EQ(run("assay report f --expect-node n1,n2 --expect-node n3 -o all.json"), 0) << err;
  const auto all = read_report(directory / "all.json");
  ASSERT_EQ(all.cases.size(), 2U);
  EXPECT_EQ(all.cases[1].node, "n1,n2,n3");
  EXPECT_EQ(all.kernels.size() + all.limits.size() + all.atomics.size(), 3U);
  EXPECT_EQ(all.environment.at("device.driver"), "580");
  EXPECT_EQ(all.nodes.at(2).environment, (Environment{{"host.name", "n3"}}));
}

TEST_F(report_fleet, a_node_that_differs_is_named) {
  auto report = make_suite_report("n3");
  report.environment["device.driver"] = "570";
  EXPECT_EQ(run_with_third_node(report), 1);
  EXPECT_THAT(out, ContainsRegex("device.driver +570 +580 +n3\n"));
  EXPECT_EQ(run_with_third_node(make_suite_report("n3", Status::skip)), 1);
  EXPECT_THAT(out, ContainsRegex("cuda.b +skip +pass +n3\n"));
  (report = make_suite_report("n3")).cases.pop_back();
  EXPECT_EQ(run_with_third_node(report), 1);
  EXPECT_THAT(out, ContainsRegex("cuda.b +absent +pass +n3\n"));
  (report = make_suite_report("n3")).limits[0].achieved = 16;
  EXPECT_EQ(run_with_third_node(report), 1);
  (report = make_suite_report("n3")).environment["run.tier"] = "full";
  EXPECT_EQ(run_with_third_node(report), 0);
  EXPECT_THAT(out, ContainsRegex("run.tier +full +absent +n3\n"));
  (report = make_suite_report("n3")).cases[1].findings = {{"n=8", Status::skip, "out of memory"}};
  EXPECT_EQ(run_with_third_node(report), 1);
  EXPECT_THAT(out, ContainsRegex("cuda.b at n=8 +skip +ran +n3\n"));
  (report = make_suite_report("n3", Status::known_fault)).cases[1].findings = {
      {.status = Status::known_fault, .intermittent = true}};
  EXPECT_EQ(run_with_third_node(report), 0);
}

TEST_F(report_fleet, a_node_with_fewer_devices_fails_even_in_the_majority) {
  const auto get_status = [&](const std::vector<std::string>& counts, const char* last_version) {
    for (std::size_t i = 0; i < counts.size(); ++i) {
      const auto node = "n" + std::to_string(i + 1);
      auto report = make_suite_report(node);
      report.environment["device.count"] = counts[i];
      report.environment["kokkos.version"] = i == 2 ? last_version : "5.2";
      store("f/" + node + ".json", report);
    }
    return run("assay report f");
  };
  EXPECT_EQ(get_status({"8", "8", "8"}, "5.2"), 0);
  EXPECT_EQ(get_status({"10", "10", "9"}, "5.2"), 1);
  EXPECT_THAT(out, HasSubstr("with fewer devices\n    n3\n"));
  EXPECT_EQ(get_status({"7", "7", "8"}, "5.2"), 1);
  EXPECT_THAT(out, HasSubstr("with fewer devices\n    n1, n2\n"));
  EXPECT_EQ(get_status({"8", "8", "7"}, "5.1"), 1);
  EXPECT_THAT(out, StartsWith("FAILED: 1 node has fewer devices than the others."));
}

TEST_F(report_fleet, a_report_of_an_earlier_run_fails_and_one_of_a_later_run_is_listed) {
  const auto store_run = [&](const std::string& node, const char* started, const char* id) {
    auto report = make_suite_report(node);
    report.environment.insert({{"run.started", started}, {"run.id", id}});
    store("f/" + node + ".json", report);
    return run("assay report f");
  };
  store_run("n1", "2027-01-07T10:00:00Z", "b");
  store_run("n2", "2027-01-07T10:01:00Z", "b");
  EXPECT_EQ(store_run("n3", "2027-01-06T10:00:00Z", "b"), 0);
  EXPECT_EQ(store_run("n3", "2027-01-07T09:00:00Z", ""), 0);
  EXPECT_EQ(store_run("n3", "2027-01-06T10:00:00Z", ""), 1);
  EXPECT_THAT(out, HasSubstr("from an earlier run\n    n3\n"));
  EXPECT_EQ(store_run("n3", "2027-01-07T09:59:00Z", "a"), 1);
  EXPECT_EQ(store_run("n3", "2027-01-07T11:00:00Z", "c"), 0);
  EXPECT_THAT(out, ContainsRegex("differs +run.started +2027-01-07T11:00:00Z in c .* n3\n"));
}

TEST_F(report_fleet, a_directory_is_read_recursively) {
  store("f/rack2/n4/report.json", make_suite_report("n4"));
  store("f/rack2/n4/cases/cuda.a.json", {.complete = false});
  write("f/rack2/n4/gpus.json", "{}");
  EXPECT_EQ(run("ln -s .. f/rack2/up && assay report f"), 0) << out;
  EXPECT_THAT(out, HasSubstr("4 of 4 nodes"));
  store("elsewhere/N5.JSON", make_suite_report("n5", Status::fail));
  EXPECT_EQ(run("ln -s ../elsewhere f/linked && assay report f"), 1);
  EXPECT_THAT(out, HasSubstr("cuda.b: fail on n5"));
  EXPECT_EQ(run("rm -r elsewhere && assay report f"), 1);
  EXPECT_THAT(out, HasSubstr("unreadable: linked"));
  EXPECT_EQ(run("rm f/linked && mkdir f/n6 && touch f/n6/.assay-lock && assay report f"), 1);
  EXPECT_THAT(out, HasSubstr("unreadable: n6"));
}

TEST_F(report_fleet, a_tie_has_no_majority_and_the_slurm_name_takes_precedence) {
  auto report = make_suite_report("n1", Status::skip);
  report.environment["host.node"] = "slurm1";
  EXPECT_EQ(get_exit_status(report, "f/n1.json"), 1);
  EXPECT_THAT(out, StartsWith("FAILED: 2 nodes disagree, with no majority."));
  EXPECT_THAT(out, ContainsRegex("skip +\\(no majority\\) +slurm1\n"));
}

TEST_F(report_fleet, each_missing_incomplete_or_unreadable_node_is_listed) {
  store("f/n4.json", {.complete = false, .environment = {{"host.name", "n4"}}});
  write("f/n5.json", "{\"sche");
  write("f/n6.json", "");
  store("f/n3.json", make_suite_report("n3", Status::fail));
  EXPECT_EQ(run("assay report f --expect-node n1,n5,n7"), 1);
  for (const auto* text :
       {"never reported\n    n7\n", "incomplete\n    n4\n", "unreadable: n5", "unreadable: n6",
        "cuda.b: fail on n3\n", "differing from the majority\n    n3\n"})
    EXPECT_THAT(out, HasSubstr(text));
  EXPECT_EQ(run("mkdir none && assay report none --expect-node n1"), 1);
  EXPECT_EQ(run("assay report none"), 2);
  EXPECT_THAT(err, HasSubstr("none: "));
  EXPECT_EQ(run("assay report f/n1.json --expect-node n2"), 1);
  EXPECT_EQ(run("assay report f --expect-node 'n[1-3]'"), 2);
  EXPECT_THAT(err, HasSubstr("n[1-3]"));
}

TEST_F(report_fleet, merging_in_steps_gives_the_same_report) {
  auto report = make_suite_report("n2", Status::fail);
  report.environment["device.driver"] = "570";
  store("f/n2.json", report);
  store("f/n2-bench.json", {.environment = {{"host.name", "n2"}}, .timings = {{"triad"}}});
  run("assay report f -o direct.json; assay report f/n1.json f/n2.json -o first.json");
  EXPECT_EQ(run("assay report first.json f/n2-bench.json f/n3.json -o second.json"), 1);
  EXPECT_EQ(read("second.json"), read("direct.json"));
  EXPECT_EQ(run("assay report second.json -o third.json"), 1);
  EXPECT_EQ(read("third.json"), read("direct.json"));
}

TEST_F(report_fleet, the_ranks_of_a_trace_are_not_nodes) {
  for (const std::string host : {"a", "b"}) {
    store("t/" + host + ".json",
          {.environment = {{"host.name", host}, {"trace.processes", "1"}, {"trace.ranks", "2"}},
           .launches = {{.label = "x", .succeeded = true, .count = 2}}});
  }
  ASSERT_EQ(run("assay report t f -o all.json && assay report t -o t.json"), 0) << err;
  EXPECT_TRUE(read_report(directory / "t.json").nodes.empty());
  EXPECT_EQ(read_report(directory / "all.json").launches.at(0).count, 4);
  EXPECT_EQ(run("assay report all.json"), 0);
}

}  // namespace
}  // namespace assay
