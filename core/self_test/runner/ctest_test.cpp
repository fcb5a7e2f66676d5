// Whole runs through ctest, and configuring against an unsupported Kokkos.

#include "fixture_run.hpp"

namespace assay {

using namespace model;
using namespace support;

namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::Not;

auto HasStatus(Status status) { return Field(&CaseResult::status, status); }

TEST_F(FixtureRun, CTestReportHasOnlyTheCurrentRun) {
  EXPECT_NE(run_ctest("-j2 -R 'crashes|passes|skips$'"), 0);
  const auto first = read_run_report();
  EXPECT_TRUE(first.complete);
  EXPECT_THAT(first.cases, ElementsAre(HasStatus(Status::crash), HasStatus(Status::pass),
                                       HasStatus(Status::skip)));
  for (const char* property : {"kokkos.version", "kokkos.options", "compiler.name",
                               "compiler.flags", "device.name", "device.driver"}) {
    EXPECT_NE(first.environment.at(property), "") << property;
  }
  EXPECT_THAT(read_file(directory / "report/junit.xml", 1 << 20),
              HasSubstr(R"(tests="3" failures="0" errors="1" skipped="1")"));

  EXPECT_EQ(run_ctest("-L managed -L fixture -L " + backend), 0) << output;
  EXPECT_THAT(read_run_report().cases,
              ElementsAre(Field(&CaseResult::id, backend + ".uses_managed_memory")));
}

TEST_F(FixtureRun, ARunOfSkipsFails) {
  EXPECT_NE(run_ctest("-R 'skips$'"), 0);
  EXPECT_THAT(read_file(directory / "report/summary.txt", 1 << 20),
              AllOf(HasSubstr("no case ran for the backend"), HasSubstr("FAILED")));
}

TEST_F(FixtureRun, AKokkosThatCannotStartFailsTheRun) {
  EXPECT_NE(run_ctest("--output-on-failure -R passes", "KOKKOS_NUM_THREADS=none"), 0);
  EXPECT_THAT(output, HasSubstr("backend has no usable device"));
  EXPECT_THAT(read_run_report().cases, ElementsAre(HasStatus(Status::fail)));
}

TEST_F(FixtureRun, AProgramThatCannotLoadReplacesTheOldReport) {
  ASSERT_EQ(run_ctest("-R passes"), 0) << output;
  const auto broken = write_script("broken", "echo 'cannot open \"libfoo\\.so\"' >&2\nexit 127");
  EXPECT_NE(run_ctest("-R passes", "ASSAY_NODE=gpu7", broken), 0);
  EXPECT_EQ(read_run_report().environment.at("host.node"), "gpu7");
  ASSERT_THAT(read_run_report().cases, ElementsAre(HasStatus(Status::fail)));
  EXPECT_EQ(read_run_report().cases[0].findings.at(0).message, "cannot open \"libfoo\\.so\"");
}

TEST_F(FixtureRun, ARunThatCannotStartRemovesEveryEarlierVerdict) {
  ASSERT_EQ(run_ctest("-R passes"), 0) << output;
  replace_file(directory / "report/summary.md", "## PASSED: no fault found.\n");
  EXPECT_NE(run_ctest("-R passes", "ASSAY_TIER=ful"), 0);
  EXPECT_THAT(output, HasSubstr("ASSAY_TIER is \"ful\""));
  EXPECT_NE(run_shell("grep -rl 'PASSED\\|\"pass\"\\|testcase' report"), 0) << output;
}

TEST_F(FixtureRun, ConcurrentRunIsRejected) {
  // The first run's case starts the second run.
  const auto wrapper = write_wrapper(
      "case $1 in *computes_wrongly) " + quote_shell_argument(CTEST_PROGRAM) +
      " -R passes --output-on-failure >second.txt 2>&1; echo \"status $?\" >>second.txt;; esac");
  EXPECT_NE(run_ctest("-R computes_wrongly", "", wrapper), 0);
  EXPECT_THAT(read_file(directory / "second.txt", 1 << 20),
              AllOf(HasSubstr("in use by another run"), HasSubstr("status 8")));
  EXPECT_TRUE(read_run_report().complete);
  EXPECT_THAT(read_run_report().cases, ElementsAre(HasStatus(Status::fail)));
}

TEST_F(FixtureRun, UnsupportedKokkosIsRejectedAtConfigureTime) {
  const auto configure = "Kokkos_ROOT=" + quote_shell_argument((directory / "old").string()) + " " +
                         quote_shell_argument(CMAKE_PROGRAM) + " -S " +
                         quote_shell_argument(SOURCE_DIR) + " -B build";
  EXPECT_NE(run_shell(configure), 0);
  EXPECT_THAT(output, AllOf(HasSubstr("Kokkos_ROOT is"), Not(HasSubstr("Testing Kokkos"))));

  std::filesystem::create_directories(directory / "old/lib/cmake/Kokkos");
  replace_file(directory / "old/lib/cmake/Kokkos/KokkosConfig.cmake", "");
  replace_file(directory / "old/lib/cmake/Kokkos/KokkosConfigVersion.cmake",
               "set(PACKAGE_VERSION 4.5.1)\n");
  EXPECT_NE(run_shell(configure), 0);
  EXPECT_THAT(output, HasSubstr("Assay needs Kokkos 4.6 or later, but this is Kokkos 4.5.1"));
}

/// A command for `write_wrapper` that simulates a node with two devices.
const std::string report_two_devices =
    "[ \"$ASSAY_STEP\" = list ] && echo spread " FIXTURE_BACKEND " 2\n";

TEST_F(FixtureRun, CasesAreSpreadOverTheDevicesFound) {
  const auto wrapper = write_wrapper(report_two_devices);
  const auto run = [&](const std::string& environment) {
    EXPECT_EQ(run_ctest("-j16 -R 'passes|uses_managed'", environment, wrapper), 0) << output;
    return read_run_report().cases;
  };
  const auto ran_on_device = [](const char* id) {
    return Field(&CaseResult::rerun, HasSubstr(std::string("KOKKOS_DEVICE_ID=") + id));
  };
  EXPECT_THAT(run(""), ::testing::UnorderedElementsAre(ran_on_device("0"), ran_on_device("1")));
  EXPECT_THAT(run("KOKKOS_DEVICE_ID=1"), ElementsAre(ran_on_device("1"), ran_on_device("1")));
}

TEST_F(FixtureRun, CaseReportsAnUnusableDevice) {
  const auto* const break_second =
      "case $CTEST_RESOURCE_GROUP_0_GPUS in id:1*) export KOKKOS_NUM_THREADS=none;; esac";
  const auto wrapper = write_wrapper(report_two_devices + break_second);
  EXPECT_NE(run_ctest("-j16 -R 'passes|uses_managed'", "", wrapper), 0);
  auto cases = read_run_report().cases;
  std::erase_if(cases, [](const CaseResult& c) { return c.rerun.find("ID=1") == c.rerun.npos; });
  ASSERT_THAT(cases, ElementsAre(HasStatus(Status::fail)));
  EXPECT_THAT(cases[0].findings.at(0).message, HasSubstr("no usable device"));
}

TEST_F(FixtureRun, KilledRunKeepsTheFinishedCases) {
  // The last case to start kills ctest, which then does not run the final step.
  const auto wrapper = write_wrapper("case $1 in *skips) kill -KILL $PPID; exit;; esac");
  EXPECT_NE(run_ctest("-R 'crashes|passes|skips$'", "", wrapper), 0);
  EXPECT_FALSE(read_run_report().complete);
  EXPECT_THAT(read_run_report().cases,
              ::testing::UnorderedElementsAre(HasStatus(Status::pass), HasStatus(Status::crash)));
}

TEST_F(FixtureRun, ConcurrentCasesAllReachTheIncompleteReport) {
  const auto program = "ASSAY_RESULTS=report " + quote_shell_argument(FIXTURE_PROGRAM);
  ASSERT_EQ(run_shell("ASSAY_STEP=start " + program), 0) << output;
  const auto environment = read_run_report().environment;
  run_shell(
      "for name in passes skips refuses exits_early is_not_built computes_wrongly passes; do " +
      program + " --gtest_filter=" + backend + ".$name & done; wait");
  EXPECT_FALSE(read_run_report().complete);
  EXPECT_EQ(read_run_report().environment, environment);
  EXPECT_EQ(read_run_report().cases.size(), 6U) << "a repeated case replaces its earlier result";
}

TEST_F(FixtureRun, ASingleCaseDoesNotModifyACompleteReport) {
  ASSERT_EQ(run_ctest("-R passes"), 0) << output;
  EXPECT_EQ(run_case("skips", "ASSAY_RUN_TOKEN=$(cat report/.assay-lock)"), 77) << output;
  EXPECT_THAT(read_run_report().cases, ElementsAre(HasStatus(Status::pass)));
}

TEST_F(FixtureRun, BisectStatusRequiresExecutedPoints) {
  const std::string bisect = "ASSAY_STEP=bisect ";
  EXPECT_EQ(run_case("passes", bisect), 0);
  EXPECT_EQ(run_case("crashes", bisect), 1);
  EXPECT_EQ(run_case("crashes", bisect + write_known_fault("crashes", "")), 1);
  EXPECT_EQ(run_case("skips", bisect), 125);
  EXPECT_EQ(run_case("passes", bisect + write_known_fault("passes", "hang = true")), 125);
  EXPECT_EQ(run_case("passes", bisect + "KOKKOS_NUM_THREADS=none"), 125);
  EXPECT_THAT(output, HasSubstr("backend has no usable device"));
}

}  // namespace
}  // namespace assay
