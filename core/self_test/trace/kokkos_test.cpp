#include "traced_run.hpp"

#include <assay/serialization/report_json.hpp>

namespace assay {

using namespace model;
using namespace serialization;
using namespace support;

namespace {

struct trace_of_kokkos : KokkosRun {};

TEST_F(trace_of_kokkos, counts_by_label_and_region_and_passes_output_through) {
  ASSERT_EQ(trace("-- ./app work"), 0) << err;
  EXPECT_EQ(out, "sum 1000\n");
  EXPECT_THAT(err, HasSubstr("solve/step"));
  EXPECT_TRUE(report.complete);
  EXPECT_EQ(get_row("fill").count, 1);
  EXPECT_EQ(get_row("fill", "solve/step").count, 3);
  EXPECT_EQ(get_row("sum", "solve").pattern, "parallel_reduce");
  EXPECT_EQ(get_row("prefix").pattern, "parallel_scan");
  EXPECT_TRUE(get_row("fill").seconds > 0 || !get_row("fill").kernel.symbol.empty());
  EXPECT_EQ(run("ls"), 0);
  EXPECT_THAT(out, Not(HasSubstr("parts")));
}

TEST_F(trace_of_kokkos, a_device_gives_shapes_spills_and_the_nodes_of_graphs) {
  ASSERT_EQ(trace("--time -- ./app spill graph"), 0) << err;
  const auto& spill = get_row("spill");
  if (spill.backend != "cuda") GTEST_SKIP() << "needs CUDA";
  EXPECT_EQ(spill.kernel.spills, true);
  EXPECT_GE(*volume(spill.grid) * *spill.block_size(), 1000);
  EXPECT_GT(spill.seconds, 0);
  EXPECT_EQ(std::ranges::count_if(report.launches,
                                  [](const LaunchStatistics& node) {
                                    return node.in_graph && node.timed_count == 5;
                                  }),
            2);
}

TEST_F(trace_of_kokkos, the_kernels_that_kokkos_skips_are_caught) {
  const int status = trace("-- ./app work skipped");
  if (get_row("fill").backend != "cuda" || report.environment["kokkos.version"] != "4.7.1")
    GTEST_SKIP() << "needs Kokkos 4.7.01 on CUDA";
  EXPECT_EQ(status, 1);
  EXPECT_EQ(get_row("bounded").cause, "block of 256 threads, but its launch bound allows 32");
  EXPECT_THAT(get_row("heavy").cause,
              testing::MatchesRegex("block of 512 threads, but .* registers allow .*"));
}

TEST_F(trace_of_kokkos, threads_lose_no_launch) {
  ASSERT_EQ(trace("-- ./app threads"), 0) << err;
  EXPECT_EQ(get_row("part", "worker").count, 10'000);
}

TEST_F(trace_of_kokkos, the_status_and_the_launches_survive_abnormal_termination) {
  EXPECT_EQ(trace("-- ./app work fail"), 3);
  for (const auto& [end, status] :
       {std::pair("abort", 134), {"segv", 139}, {"kill", 137}, {"bus", 135}}) {
    EXPECT_EQ(trace(std::string("-- ./app work ") + end, "ulimit -c 0;"), status);
    EXPECT_FALSE(report.complete) << end;
    EXPECT_EQ(get_row("fill", "solve/step").count, 3) << end;
  }
}

// The program is adding rows as fast as it can when the signal comes.
TEST_F(trace_of_kokkos, a_killed_job_leaves_a_report) {
  for (const std::string signal : {"TERM", "KILL"}) {
    const int status =
        run("rm -f t.json; assay trace -o t.json -- ./app endless & "
            "until grep -qs 'endless 9' t.json; do sleep 0.01; done; kill -" +
            signal + " $!; wait $!");
    EXPECT_EQ(status, signal == "TERM" ? 143 : 137);
    EXPECT_EQ(run("sleep 0.2; assay report t.json -o merged.json"), 1) << err;
    report = read_report(directory / "merged.json");
    EXPECT_GE(get_row("endless 8").count, 1);
  }
  EXPECT_EQ(run("assay report t.json t.json.parts-* --format json"), 1);
  EXPECT_EQ(parse_report(out, "out").environment["trace.processes"], "1");
}

TEST_F(trace_of_kokkos, ranks_are_merged_and_a_missing_one_is_noticed) {
  write("launch", "for rank in $RANKS; do PMI_RANK=$rank PMI_SIZE=3 \"$@\" & done; wait");
  ASSERT_EQ(trace("-- sh launch ./app work", "RANKS='0 1 2'"), 0) << err;
  EXPECT_EQ(get_row("fill", "solve/step").count, 9);
  EXPECT_EQ(trace("-- sh launch ./app work", "RANKS='0 2'"), 2);
  EXPECT_THAT(err, HasSubstr("only 2 of 3 ranks"));

  run("RANKS='0 1 2' sh launch assay trace -o r.json -- ./app work");
  EXPECT_EQ(run("assay report r.rank0.json r.rank1.json"), 1);
  ASSERT_EQ(run("assay report r.rank*.json -o all.json"), 0) << err;
  report = read_report(directory / "all.json");
  EXPECT_EQ(get_row("fill", "solve/step").count, 9);
}

TEST_F(trace_of_kokkos, the_library_works_without_the_command) {
  ASSERT_EQ(run("ASSAY_TRACE_DIR=d KOKKOS_TOOLS_LIBS=" + quote_shell_argument(ASSAY_TRACE_LIBRARY) +
                " ./app work"),
            0);
  ASSERT_EQ(run("assay report d --format json"), 0) << err;
  report = parse_report(out, "out");
  EXPECT_EQ(get_row("sum", "solve").count, 1);
  EXPECT_TRUE(report.environment.contains("kokkos.version"));
}

TEST_F(trace_of_kokkos, labels_above_the_limit_are_counted_and_reported) {
  EXPECT_EQ(trace("-- ./app labels"), 2);
  EXPECT_THAT(err, HasSubstr("more than 20000 distinct"));
  EXPECT_GE(get_row("(beyond the limit)").count, 100);
  EXPECT_EQ(report.launches.size(), 20'001U);
}

TEST_F(trace_of_kokkos, a_label_is_escaped_and_truncated) {
  const std::string label = "=a|\"b\"\x1b[2J\n<i>";
  ASSERT_EQ(trace("-- ./app " + quote_shell_argument(label) + " " + std::string(5000, 'x')), 0)
      << err;
  EXPECT_EQ(get_row(label).count, 1);
  EXPECT_EQ(get_row(std::string(1024, 'x')).count, 1);
  EXPECT_THAT(err, Not(HasSubstr("\x1b")));
  run("assay report t.json --format markdown; assay report t.json --format csv");
  EXPECT_THAT(out, HasSubstr("`=a\\|\"b\""));
  EXPECT_THAT(out, HasSubstr("\"'=a|\"\"b"));
}

TEST_F(trace_of_kokkos, arguments_arrive_unchanged) {
  trace("-- printf '<%s>' '[a,b]' '' ++ -- report %% --help");
  EXPECT_EQ(out, "<[a,b]><><++><--><report><%%><--help>");
}

TEST_F(trace_of_kokkos, a_usage_error_exits_with_status_2) {
  ASSERT_EQ(trace("-- ./app work"), 0);
  EXPECT_EQ(trace("-- ./absent"), 2);
  EXPECT_THAT(err, HasSubstr("./absent: cannot run"));
  EXPECT_THAT(report.launches, testing::IsEmpty());
  EXPECT_THAT(get_problems("t.json"), HasSubstr("./absent: cannot run"));
  EXPECT_EQ(trace("-- ./app t.json"), 2);
  EXPECT_THAT(err, HasSubstr("both an input and the output"));
  EXPECT_EQ(trace("-- true"), 2);
  EXPECT_THAT(err, HasSubstr("never loaded the trace library"));
  EXPECT_FALSE(report.complete);
  EXPECT_EQ(run("assay trace -o absent/t.json -- ./app work"), 2);
  EXPECT_THAT(err, HasSubstr("absent/t.json: cannot write"));
  EXPECT_EQ(out, "");
}

}  // namespace
}  // namespace assay
