// assay-bench, run as a user would.

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <bench_program.hpp>
#include <cstdlib>
#include <map>

#include <assay/model/report.hpp>
#include <assay/serialization/report_json.hpp>
#include <assay/support/file.hpp>
#include <assay/support/process.hpp>
#include <assay/support/text.hpp>

namespace assay {

using namespace model;
using namespace serialization;
using namespace support;

namespace {

using testing::AllOf;
using testing::HasSubstr;

class bench : public testing::Test {
 protected:
  TemporaryDirectory directory;
  std::string output;

  int run(const std::string& arguments) {
    const auto line = "cd " + quote_shell_argument(directory.get_path()) + " && " +
                      quote_shell_argument(BENCH_PROGRAM) + " --kokkos-num-threads=2 " + arguments +
                      " >output 2>&1";
    const int status = std::system(line.c_str());
    output = read_file(directory / "output", 1 << 20);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  std::map<std::string, Timing> read_timings() const {
    std::map<std::string, Timing> by_name;
    for (const auto& timing : read_report(directory / "r.json").timings) {
      EXPECT_TRUE(by_name.emplace(timing.probe + " " + timing.variant, timing).second);
    }
    return by_name;
  }
};

TEST_F(bench, quick_verifies_and_times_every_probe) {
  ASSERT_EQ(run("--quick -o r.json"), 0) << output;
  const auto all = read_timings();
  for (const auto* name : std::vector<const char*>{
           "copy deep_copy", "triad kokkos", "triad advised", "heat_3d left kokkos",
           "heat_3d left advised", "heat_3d right kokkos", "heat_3d right advised",
           "nodal_accumulation kokkos", "reduce kokkos", "scan kokkos",
           "launch_latency queued kokkos", "launch_latency fenced kokkos", "atomic_add int16",
           "atomic_add complex<double>"}) {
    ASSERT_EQ(all.count(name), 1U) << name;
    const auto& timing = all.at(name);
    ASSERT_TRUE(timing.verified && timing.seconds) << name;
    EXPECT_TRUE(timing.low_seconds <= timing.seconds && timing.seconds <= timing.high_seconds);
    EXPECT_THAT(output, HasSubstr(timing.variant));
  }
  EXPECT_THAT(output, testing::ContainsRegex("int32 .* [0-9]+ million a second: 110592 additions"));

  const auto report = read_report(directory / "r.json");
  EXPECT_TRUE(report.complete);
  EXPECT_EQ(report.environment.at("bench." + report.timings.at(0).backend + ".side"), "48");
  double copy_seconds = 1e9;
  for (const auto& timing : report.timings) {
    if (timing.probe == "copy") copy_seconds = std::min(copy_seconds, *timing.seconds);
  }
  const auto& triad = all.at("triad kokkos");
  EXPECT_NEAR(*triad.copy_share * *triad.seconds / copy_seconds, 24.0 / 16, 1e-9);
  if (!testing::Value(triad.backend, testing::AnyOf("cuda", "hip", "sycl", "openmp"))) return;
  for (const auto& probe :
       std::vector<std::string>{"triad", "heat_3d left", "heat_3d right", "nodal_accumulation"}) {
    const auto& kokkos = all.at(probe + " kokkos");
    EXPECT_DOUBLE_EQ(kokkos.native_ratio.value(),
                     *kokkos.seconds / *all.at(probe + " native").seconds);
  }
}

TEST_F(bench, a_wrong_result_or_a_skipped_launch_has_no_time) {
  EXPECT_EQ(run("--quick --probe control -o r.json"), 1) << output;
  EXPECT_THAT(output, AllOf(HasSubstr("NOT VERIFIED"), HasSubstr("2 of ")));
  for (const auto& [name, timing] : read_timings()) {
    const bool is_control = timing.probe == "control";
    EXPECT_EQ(timing.verified, !is_control) << name;
    EXPECT_EQ(timing.seconds.has_value(), !is_control) << name;
  }
}

TEST_F(bench, sweeps_compares_both_searches_on_five_kernels) {
  ASSERT_EQ(run("--sweeps --quick --side 16 -o r.json"), 0) << output;
  EXPECT_THAT(output, testing::ContainsRegex("Geometric mean of the gains: [0-9]"));
  int winners = 0, searches = 0;
  for (const auto& [name, timing] : read_timings()) {
    if (name.ends_with(" exhaustive") && timing.seconds)
      ++(timing.probe == "sweep" ? searches : winners);
  }
  EXPECT_EQ(winners, 5);
  EXPECT_EQ(searches, 5);
}

TEST_F(bench, a_usage_error_names_the_argument) {
  const std::map<std::string, std::string> cases{{"--backend abacus", "no backend \"abacus\""},
                                                 {"--backend \x1b", "no backend \"\\x1b\""},
                                                 {"--probe blur_2d", "no probe \"blur_2d\""},
                                                 {"--sweeps --probe scan", "no probe \"scan\""},
                                                 {"--side 15", "not in range 16 to 1200"},
                                                 {"--side 20x", "not in range 16 to 1200"},
                                                 {"--quick --side", "--side: 1 required"},
                                                 {"--quick --fast", "not expected: --fast"},
                                                 {"--probe scan triad", "not expected: triad"},
                                                 {"triad", "not expected: triad"},
                                                 {"--side ''", "--side"},
                                                 {"-o ''", "output file is empty"},
                                                 {"-o missing/r.json", "missing/r.json"}};
  for (const auto& [arguments, message] : cases) {
    EXPECT_EQ(run(arguments), 2) << arguments;
    EXPECT_THAT(output, HasSubstr(message));
  }
  EXPECT_EQ(run("--help"), 0);
  EXPECT_THAT(output, HasSubstr("Examples:"));
  EXPECT_EQ(run("--version"), 0);
  EXPECT_THAT(output, testing::MatchesRegex("assay-bench [0-9.]+\n"));
}

}  // namespace
}  // namespace assay
