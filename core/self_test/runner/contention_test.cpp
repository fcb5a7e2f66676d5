// A race point passes only with contention. The cases are in fixture/race_cases.hpp.

#include <sched.h>

#include "fixture_run.hpp"

namespace assay {

using namespace model;

namespace {

class ContentionRun : public FixtureRun {
 protected:
  /// A prefix for `run_case` that confines the case to one CPU.
  static std::string get_single_cpu_prefix() {
    return "taskset -c " + std::to_string(sched_getcpu()) + " env";
  }

  static bool is_not_tested(const CaseResult& result) {
    return result.status == Status::skip &&
           result.findings.at(0).message.starts_with("not tested: ");
  }
};

TEST_F(ContentionRun, RetriesUntilContentionOrFailureAndThenSkips) {
  using ::testing::AllOf, ::testing::EndsWith, ::testing::Field, ::testing::StartsWith;
  const auto is_finding = [](const char* point, Status status, const auto& message) {
    return AllOf(Field(&Finding::point, point), Field(&Finding::status, status),
                 Field(&Finding::message, message));
  };
  EXPECT_EQ(run_case("race_retries", "ASSAY_TIMEOUT=8"), 1);
  EXPECT_THAT(read_case_result("race_retries").findings,
              ::testing::ElementsAre(
                  is_finding("never contended", Status::skip, StartsWith("not tested: ")),
                  is_finding("wrong value without contention", Status::fail,
                             EndsWith("expected 0, actual 1"))));
}

TEST_F(ContentionRun, ANonAtomicOperationNeverPasses) {
  if (backend == "serial") GTEST_SKIP() << "the Serial backend has no races";
  for (const auto& prefix : {std::string(), get_single_cpu_prefix(),
                             std::string("ASSAY_TIMEOUT=8 KOKKOS_NUM_THREADS=1")}) {
    run_case("race_without_atomics", prefix);
    const auto result = read_case_result("race_without_atomics");
    EXPECT_TRUE(result.status == Status::fail || is_not_tested(result)) << prefix << "\n" << output;
  }
}

TEST_F(ContentionRun, AnAtomicOperationPassesOnlyOnSeveralCpus) {
  if (backend == "serial") GTEST_SKIP() << "the Serial backend has no races";
  run_case("race_with_atomics", get_single_cpu_prefix());
  EXPECT_TRUE(is_not_tested(read_case_result("race_with_atomics"))) << output;

  cpu_set_t cpus{};
  ASSERT_EQ(sched_getaffinity(0, sizeof cpus, &cpus), 0);
  if (CPU_COUNT(&cpus) == 1) GTEST_SKIP() << "contention needs two CPUs";
  for (int attempt = 0; attempt < 5; ++attempt) {  // a loaded machine can deny contention
    run_case("race_with_atomics", "OMP_NUM_THREADS=4 KOKKOS_NUM_THREADS=4");
    if (!is_not_tested(read_case_result("race_with_atomics"))) break;
  }
  EXPECT_EQ(read_case_result("race_with_atomics").status, Status::pass) << output;
}

TEST_F(ContentionRun, ControlsDistinguishRacesFromSerialExecution) {
  EXPECT_EQ(run_case("race_checks"), 0) << output;
  EXPECT_EQ(read_case_result("race_checks").points, 3);
}

}  // namespace
}  // namespace assay
