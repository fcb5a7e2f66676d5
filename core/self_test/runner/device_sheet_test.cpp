// The device sheet from its points to its files, and the warning about the architecture.

#include <assay/results/known_faults/architecture.hpp>

#include "fixture_run.hpp"

namespace assay {

using namespace model;
using namespace results;
using namespace support;

namespace {

using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST_F(FixtureRun, OnlyAVerifiedLaunchCountsAsAchieved) {
  EXPECT_EQ(run_ctest("-R sheet_limits"), 8);
  EXPECT_THAT(read_run_report().limits,
              ElementsAre(Limit{backend, "reached", 10, 12, 10}, Limit{backend, "crashes", 10, 12},
                          Limit{backend, "short", 10, 12, 9}, Limit{backend, "wrong", 10, 12}));
  const auto findings = read_case_result("sheet_limits").findings;
  ASSERT_EQ(findings.size(), 3U);
  EXPECT_EQ(findings[1],
            (Finding{"short", Status::fail, "Kokkos states 10, but a launch achieved 9"}));
  EXPECT_THAT(read_file(directory / "report/device-sheet.txt", 1 << 20),
              ContainsRegex("short +10 +12 +9 +LESS THAN"));

  EXPECT_EQ(run_ctest("-R passes"), 0);
  EXPECT_FALSE(exists(directory / "report/device-sheet.txt")) << "the previous run's sheet remains";
}

TEST_F(FixtureRun, AtomicsTableHasCrashesAndKnownHangs) {
  const auto hang =
      write_known_fault("sheet_atomics", "points = 'int div contended'\nhang = true\n");
  EXPECT_EQ(run_ctest("-R sheet_atomics", hang), 8);
  EXPECT_THAT(read_run_report().atomics,
              ElementsAre(AtomicCell{backend, "int", "add", Status::pass},
                          AtomicCell{backend, "int", "sub", Status::crash},
                          AtomicCell{backend, "int", "mul", Status::fail},
                          AtomicCell{backend, "int", "div", Status::known_fault}));
}

std::string get_architecture_warning(const char* target, const char* device) {
  Environment environment{{"kokkos.target", target}, {"device.architecture", device}};
  add_architecture_warning(environment);
  return environment["device.warning"];
}

TEST(Architecture, MismatchGivesAWarning) {
  EXPECT_THAT(get_architecture_warning("sm_80", "sm_90"),
              HasSubstr("sm_80, but the device is sm_90"));
  EXPECT_THAT(get_architecture_warning("sm_90", "sm_86"),
              HasSubstr("sm_90, but the device is sm_86"));
  EXPECT_THAT(get_architecture_warning("gfx90a", "gfx90c"), HasSubstr("the device is gfx90c"));
  EXPECT_THAT(get_architecture_warning("pvc", "cpu"), HasSubstr("the device is cpu"));
  EXPECT_THAT(get_architecture_warning("gen9", "Intel(R) UHD Graphics"), HasSubstr("cannot tell"));
}

TEST(Architecture, EquivalentNamesGiveNoWarning) {
  EXPECT_EQ(get_architecture_warning("sm_90", "sm_90"), "");
  EXPECT_EQ(get_architecture_warning("sm_90a", "sm_90"), "");
  EXPECT_EQ(get_architecture_warning("gfx90a", "gfx90a:sramecc+:xnack-"), "");
  EXPECT_EQ(get_architecture_warning("gfx90a:xnack-", "gfx90a"), "");
  EXPECT_EQ(get_architecture_warning("", "cpu"), "") << "compiled at run time";
}

}  // namespace
}  // namespace assay
