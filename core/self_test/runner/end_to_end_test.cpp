// The runner with real processes, which fixture/TestFixture.cpp makes fail, crash and hang.

#include "fixture_run.hpp"

namespace assay {

using namespace model;

namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;

auto IsFinding(const char* point, Status status, const char* message = "") {
  return AllOf(Field(&Finding::point, point), Field(&Finding::status, status),
               Field(&Finding::message, HasSubstr(message)));
}

TEST_F(FixtureRun, FailureReportsTheMismatchAndARerunCommand) {
  EXPECT_EQ(run_case("computes_wrongly"), 1);
  const auto result = read_case_result("computes_wrongly");
  EXPECT_THAT(result.findings,
              ElementsAre(IsFinding("n=4", Status::fail,
                                    "2 of 4 wrong, first element 2: expected 3, actual 7")));
  EXPECT_THAT(output, HasSubstr("rerun: " + result.rerun));
  EXPECT_EQ(run_shell(result.rerun), 1);
  EXPECT_EQ(run_shell("ASSAY_POINT=n=1 " + result.rerun), 0);
  EXPECT_EQ(run_shell("ASSAY_POINT=n=2 " + result.rerun), 1) << "no such point";
  EXPECT_THAT(output, HasSubstr("no point of this case ran"));
}

TEST_F(FixtureRun, VisitLogDetectsMissingOutOfRangeAndRepeatedIndices) {
  EXPECT_EQ(run_case("visits_wrongly"), 1);
  EXPECT_THAT(
      read_case_result("visits_wrongly").findings,
      ElementsAre(IsFinding("one short", Status::fail, "first element 9: expected 1, actual 0"),
                  IsFinding("one over", Status::fail, "outside the range: expected 0, actual 1"),
                  IsFinding("twice", Status::fail, "first element 0: expected 1, actual 2")));
}

TEST_F(FixtureRun, CrashAffectsOnlyItsPoint) {
  EXPECT_EQ(run_case("crashes"), 1);
  const auto result = read_case_result("crashes");
  EXPECT_EQ(result.status, Status::crash);
  EXPECT_EQ(result.points, 3);
  EXPECT_THAT(result.findings,
              ElementsAre(IsFinding("first", Status::crash, "signal 11"),
                          IsFinding("third", Status::fail, "uncaught exception: injected error")));
}

TEST_F(FixtureRun, EarlyExitWithStatusZeroIsACrash) {
  EXPECT_EQ(run_case("exits_early"), 1);
  EXPECT_THAT(output, HasSubstr("exited early with status 0"));
  EXPECT_EQ(read_case_result("exits_early").status, Status::crash);
}

TEST_F(FixtureRun, HangTimesOut) {
  EXPECT_EQ(run_case("hangs", "ASSAY_TIMEOUT=3"), 1);
  EXPECT_THAT(read_case_result("hangs").findings,
              ElementsAre(IsFinding("second", Status::timeout, "timed out after 3 s")));
}

TEST_F(FixtureRun, AKnownHangRunsOnlyOnRequest) {
  const auto known = write_known_fault("hangs", "points = 'second'\nhang = true\n");
  EXPECT_EQ(run_case("hangs", known), 0);
  EXPECT_THAT(read_case_result("hangs").findings,
              ElementsAre(IsFinding("second", Status::known_fault, "not run")));
  EXPECT_EQ(run_case("hangs", known + " ASSAY_HANGS=1 ASSAY_TIMEOUT=3"), 0);
  EXPECT_THAT(read_case_result("hangs").findings,
              ElementsAre(IsFinding("second", Status::known_fault, "timed out after 3 s")));
}

TEST_F(FixtureRun, OnlyARefusalWithAMessagePasses) {
  EXPECT_EQ(run_case("refuses"), 1);
  EXPECT_THAT(
      read_case_result("refuses").findings,
      ElementsAre(IsFinding("by a silent abort", Status::crash),
                  IsFinding("by a crash", Status::crash), IsFinding("too late", Status::crash)));
}

TEST_F(FixtureRun, AKnownFaultFailsOnlyAStrictRun) {
  const auto known = write_known_fault("crashes", "points = ['first', 'third']\n");
  EXPECT_EQ(run_case("crashes", known), 0);
  EXPECT_EQ(read_case_result("crashes").status, Status::known_fault);
  EXPECT_EQ(run_case("crashes", known + " ASSAY_STRICT=1"), 1);
  EXPECT_EQ(run_case("passes", write_known_fault("passes", "")), 0);
  EXPECT_EQ(read_case_result("passes").status, Status::unexpected_pass);
}

TEST_F(FixtureRun, SkippedCasesReportAReason) {
  EXPECT_EQ(run_case("skips"), 77);
  EXPECT_THAT(output, HasSubstr("one device"));
  EXPECT_EQ(run_case("is_not_built"), 77);
  EXPECT_THAT(output, HasSubstr("needs Kokkos 9"));
  EXPECT_EQ(read_case_result("is_not_built").status, Status::not_built);
  EXPECT_EQ(run_case("skips_silently"), 1);
  EXPECT_THAT(output, HasSubstr("skipped without a reason"));
  EXPECT_EQ(run_case("no_such_case"), 1);
  EXPECT_THAT(output, HasSubstr("no case matches the filter"));
}

TEST_F(FixtureRun, UsageErrorExitsWithTwo) {
  EXPECT_EQ(run_case("passes", write_known_fault("pases", "")), 2);
  EXPECT_THAT(output, HasSubstr("site.toml:1: there is no case \"pases\""));
  EXPECT_EQ(run_case("passes", "ASSAY_KNOWN_FAULTS=absent.toml"), 2);
  EXPECT_THAT(output, HasSubstr("absent.toml: cannot read"));
  EXPECT_EQ(run_case("passes", "ASSAY_TIER=ful"), 2);
  EXPECT_THAT(output, HasSubstr("ASSAY_TIER is \"ful\"; expected default or full"));
  EXPECT_EQ(run_case("passes", "GTEST_OUTPUT=xml"), 2);
  EXPECT_THAT(output, HasSubstr("--gtest_output is not supported"));
  EXPECT_EQ(run_case("passes", "ASSAY_TIMEOUT=1m"), 2);
  EXPECT_THAT(output, HasSubstr("ASSAY_TIMEOUT is \"1m\"; expected an integer from 1 to 86400"));
}

TEST_F(FixtureRun, InspectAndObserveWorkOnTheHost) {
  EXPECT_EQ(run_case("interface_*"), 0) << output;
  EXPECT_THAT(output, HasSubstr("2 pass"));
}

}  // namespace
}  // namespace assay
