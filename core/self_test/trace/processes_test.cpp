// Every rank and process of a real run reaches the verdict.

#include "traced_run.hpp"

namespace assay {

using namespace support;

namespace {

struct trace_processes : KokkosRun {
  /// Traces the `ranks` of a launch of three, one after the other.
  void trace_ranks(const std::string& ranks, const std::string& variables = "",
                   const std::string& program = "./app work") {
    ASSERT_EQ(run("for rank in " + ranks + "; do PMI_RANK=$rank PMI_SIZE=3 " + variables +
                  " assay trace -o r.json -- " + program + " || exit; done"),
              0)
        << err;
  }

  const std::string with_library = "KOKKOS_TOOLS_LIBS=" + quote_shell_argument(ASSAY_TRACE_LIBRARY);
};

TEST_F(trace_processes, a_failed_program_fails_the_report) {
  EXPECT_EQ(trace("-- sh -c './app work; exit 3'"), 3);
  EXPECT_EQ(get_problems("t.json"), "sh: exited with status 3\n");
  EXPECT_EQ(run("assay report t.json"), 1);
  EXPECT_EQ(trace("-- ./app late-kill"), 137);
  EXPECT_EQ(get_problems("t.json"), "app: killed by signal 9 (Killed)\n");
}

TEST_F(trace_processes, a_script_cannot_hide_how_a_process_ended) {
  for (const auto& [action, problem] : {std::pair("fail", "app: exited with status 3"),
                                        {"exit", "app: a process ended before Kokkos::finalize"},
                                        {"late-kill", "app: no exit status"}}) {
    EXPECT_EQ(trace(std::string("-- sh -c './app work; ./app work ") + action + "; true'"), 2);
    EXPECT_THAT(get_problems("t.json"), HasSubstr(problem));
  }
  EXPECT_EQ(trace("-- ./app late-exit"), 0) << err;  // the wait status of a child is known
}

TEST_F(trace_processes, the_library_alone_records_the_exit_status) {
  EXPECT_EQ(run(with_library + " ./app work fail"), 3);
  EXPECT_EQ(get_problems("assay-trace.*.json"), "app: exited with status 3\n");
}

TEST_F(trace_processes, the_library_alone_does_not_pool_runs) {
  const auto run_twice = "for i in 1 2; do " + with_library + " ./app work; done";
  ASSERT_EQ(run("export ASSAY_TRACE_DIR=a; " + run_twice), 0);
  EXPECT_THAT(get_problems("a/*"), HasSubstr("the traces of 2 different runs are merged"));
  ASSERT_EQ(run("export ASSAY_TRACE_DIR=b ASSAY_TRACE_RUN=one; " + run_twice), 0);
  EXPECT_EQ(get_problems("b/*"), "");
}

TEST_F(trace_processes, an_untraced_process_beside_a_traced_one_is_an_error) {
  EXPECT_EQ(trace("-- sh -c './app work; ASSAY_TRACE_DIR=. ./app work'"), 2);
  EXPECT_THAT(get_problems("t.json"), HasSubstr("is not traced: ASSAY_TRACE_DIR is \".\""));
  EXPECT_EQ(trace("-- sh -c './app work; ulimit -f 0; ./app work >/dev/null'"), 2);
  EXPECT_THAT(get_problems("t.json"), HasSubstr("cannot write: File too large"));
}

TEST_F(trace_processes, a_limited_address_space_is_traced) {
  ASSERT_EQ(trace("-- ./app work"), 0) << err;
  if (!get_row("fill").kernel.symbol.empty()) GTEST_SKIP() << "a device needs more address space";
  EXPECT_EQ(trace("-- sh -c 'ulimit -v 200000; OMP_NUM_THREADS=1 ./app work'"), 0) << err;
  EXPECT_EQ(get_row("fill", "solve/step").count, 3);
}

TEST_F(trace_processes, a_rank_of_an_earlier_run_is_stale) {
  trace_ranks("0 1 2");
  EXPECT_EQ(get_problems("r.rank*"), "");
  trace_ranks("0 1");
  EXPECT_EQ(get_problems("r.rank*"), "rank 2: stale: ended before the latest run started\n");
  trace_ranks("0 1 2");
  EXPECT_EQ(get_problems("r.rank*"), "");
}

TEST_F(trace_processes, a_rank_of_another_job_or_program_is_named) {
  trace_ranks("0 1 2", "SLURM_JOB_ID=7 SLURM_STEP_ID=0");
  trace_ranks("0 2", "SLURM_JOB_ID=7 SLURM_STEP_ID=1");
  EXPECT_THAT(get_problems("r.rank*"), HasSubstr("job step is 0 for rank 1, 1 for ranks 0, 2"));
  link_program("other", ASSAY_TRACE_FIXTURE);
  trace_ranks("1", "SLURM_JOB_ID=7 SLURM_STEP_ID=1", "./other work");
  EXPECT_THAT(get_problems("r.rank*"),
              HasSubstr("program is app for ranks 0, 2, other for rank 1"));
}

TEST_F(trace_processes, ranks_with_other_arguments_need_a_step_id) {
  trace_ranks("0 1 2", "", "./app label-$rank");
  EXPECT_THAT(get_problems("r.rank*"), HasSubstr("different runs: the hash of the arguments is"));
  trace_ranks("0 1 2", "PMIX_NAMESPACE=a", "./app label-$rank");
  EXPECT_EQ(get_problems("r.rank*"), "");
}

TEST_F(trace_processes, a_copy_does_not_replace_a_rank) {
  trace_ranks("0 1");
  ASSERT_EQ(run("cp r.rank1.json r.rank2.json"), 0);
  EXPECT_THAT(get_problems("r.rank*"),
              testing::AllOf(HasSubstr("rank 1: duplicate"), HasSubstr("missing: rank 2")));
  EXPECT_EQ(run("assay report r.rank*"), 1);
  EXPECT_EQ(trace("-- sh -c 'for r in 0 1 1; do PMI_RANK=$r PMI_SIZE=2 ./app work; done'"), 2);
  EXPECT_THAT(err, HasSubstr("reports of app: 1 from rank 0, 2 from rank 1"));
}

TEST_F(trace_processes, an_unknown_rank_count_does_not_pass) {
  const std::string launch = "-- sh -c 'for r in 0 1; do PMIX_RANK=$r ./app work; done'";
  EXPECT_EQ(trace(launch), 2);
  EXPECT_THAT(err, HasSubstr("ranks 0-1 reported, but the launcher does not state the rank count"));
  EXPECT_EQ(trace(launch, "ASSAY_TRACE_RANKS=2"), 0) << err;
}

}  // namespace
}  // namespace assay
