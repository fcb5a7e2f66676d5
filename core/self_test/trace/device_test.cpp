#include "traced_run.hpp"

namespace assay {
namespace {

struct trace_on_mocks : TracedRun {
  trace_on_mocks() { link_program("app", ASSAY_MOCK_KOKKOS); }
};

TEST_F(trace_on_mocks, a_launch_has_its_label_shape_and_metrics) {
  ASSERT_EQ(trace("-- ./app cuda cuda outside empty"), 0) << err;
  const auto& flux = get_row("flux");
  EXPECT_EQ(flux.count, 2);
  EXPECT_EQ(flux.pattern, "parallel_for");
  EXPECT_EQ(flux.block, (Extents{128, 1, 1}));
  EXPECT_EQ(flux.kernel.name, "light()");
  EXPECT_EQ(flux.kernel.target, "sm_90");
  EXPECT_EQ(flux.kernel.registers, 16);
  EXPECT_EQ(flux.kernel.spills, false);
  EXPECT_EQ(flux.kernel.occupancy, 0.5);
  EXPECT_EQ(flux.seconds, std::nullopt);
  EXPECT_EQ(get_row("light()").label, "");
  EXPECT_EQ(get_row("light()").kernel.occupancy, 0.125);
  EXPECT_EQ(get_row("empty").succeeded, std::nullopt);
}

TEST_F(trace_on_mocks, a_failed_launch_has_its_cause_and_fails_each_command) {
  ASSERT_EQ(run("assay trace -o good.json -- ./app cuda"), 0) << err;
  EXPECT_EQ(trace("-- ./app cuda-refused"), 1);
  EXPECT_THAT(err, HasSubstr("launch of \"flux\" failed: CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES: "
                             "block of 512 threads, but 168 registers allow 384"));
  EXPECT_EQ(run("assay report good.json"), 0);
  EXPECT_EQ(run("assay report t.json"), 1);
  EXPECT_EQ(run("assay diff t.json good.json"), 0);
  EXPECT_EQ(run("assay diff good.json t.json"), 1);
  EXPECT_THAT(out, HasSubstr("failed launches 0 -> 1"));
  write("b.toml", "[[launch]]\nlabel = 'flux'\ncount = 1\n");
  EXPECT_EQ(run("assay check --budget b.toml good.json"), 0) << out << err;
  EXPECT_EQ(run("assay check --budget b.toml t.json"), 1);
}

TEST_F(trace_on_mocks, times_reach_their_labels_and_graph_nodes) {
  ASSERT_EQ(trace("--time -- ./app cuda graph cuda"), 0) << err;
  ASSERT_EQ(report.launches.size(), 3U);
  for (const auto& launches : report.launches) {
    EXPECT_EQ(launches.count, launches.in_graph ? 5 : 2);
    EXPECT_EQ(launches.timed_count, launches.count);
    EXPECT_DOUBLE_EQ(launches.seconds.value(), 1e-6 * launches.count * *launches.block_size());
  }
}

TEST_F(trace_on_mocks, grids_beyond_the_limit_share_a_row) {
  ASSERT_EQ(trace("-- ./app shapes"), 0) << err;
  ASSERT_EQ(report.launches.size(), 65U);
  EXPECT_EQ(report.launches[0].count, 1000 - 64);
  EXPECT_EQ(report.launches[0].grid, std::nullopt);
  EXPECT_EQ(report.launches[0].block_size(), 32);
}

TEST_F(trace_on_mocks, a_capture_failure_exits_with_status_2) {
  EXPECT_EQ(trace("-- ./app cuda-refused", "MOCK_PROFILER=1"), 2);
  EXPECT_THAT(err, HasSubstr("is a profiler running?"));
  EXPECT_FALSE(report.complete);

  write("libcupti.so." ASSAY_CUPTI_MAJOR, "");
  EXPECT_EQ(trace("-- env LD_LIBRARY_PATH=. ./app cuda-refused"), 2);
  EXPECT_THAT(err, HasSubstr("libcupti.so"));

  EXPECT_EQ(trace("-- ./app empty"), 2);
  EXPECT_THAT(err, HasSubstr("no launch was captured"));
  // CUDA is loaded, but Kokkos does not use it.
  EXPECT_EQ(trace("-- ./app hip", "MOCK_PROFILER=1"), 0) << err;
}

TEST_F(trace_on_mocks, hip_launches_are_captured_without_preloading) {
  ASSERT_EQ(trace("-- ./app hip hip-graph"), 0) << err;
  EXPECT_TRUE(get_row("(a whole graph)").in_graph);
  EXPECT_EQ(get_row("flux").grid, (Extents{4, 1, 1}));
  EXPECT_EQ(get_row("flux").dynamic_shared_bytes, 24);
  EXPECT_EQ(get_row("flux").kernel.registers, 16);
  EXPECT_EQ(get_row("flux").kernel.occupancy, std::nullopt);
  EXPECT_EQ(trace("-- ./app hip-refused"), 1);
  EXPECT_EQ(get_row("flux").error, "hipErrorInvalidConfiguration");
}

TEST_F(trace_on_mocks, time_is_an_error_where_no_launch_can_be_timed) {
  EXPECT_EQ(trace("--time -- ./app hip"), 2);
  EXPECT_THAT(get_problems("t.json"), HasSubstr("hip: cannot time kernels on this backend"));
  EXPECT_EQ(get_row("flux").count, 1);
  EXPECT_EQ(trace("--time -- ./app"), 2);
  EXPECT_THAT(err, HasSubstr("--time was given, but no launch was timed"));
}

TEST_F(trace_on_mocks, a_forked_child_has_its_own_report) {
  ASSERT_EQ(trace("-- ./app fork"), 2) << err;
  EXPECT_THAT(err, HasSubstr("a process ended before Kokkos::finalize"));  // the child
  EXPECT_EQ(report.environment["trace.processes"], "2");
  EXPECT_EQ(get_row("child").count, 1);
  EXPECT_EQ(get_row("parent").count, 1);
}

}  // namespace
}  // namespace assay
