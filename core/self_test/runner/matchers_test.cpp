#include <gtest/gtest-spi.h>

#include <assay/testing/matchers.hpp>

namespace assay {
namespace {

using ::testing::Ge;
using ::testing::Lt;

const Kernel non_spilling{.name = "parallel_for Lean [Range]",
                          .target = "sm_90",
                          .registers = 10,
                          .private_bytes = 0,
                          .spills = false,
                          .preferred_block_size = 128};
const Kernel spilling{.name = "parallel_for Flux [Range]",
                      .target = "sm_90",
                      .registers = 255,
                      .private_bytes = 712,
                      .spills = true};

TEST(Matchers, CompareMetrics) {
  EXPECT_THAT(Inspection{{non_spilling}},
              ::testing::AllOf(DoesNotSpill(), HasNoPrivateMemory(), PreferredBlockSize(Ge(128)),
                               Registers(10)));
  EXPECT_THAT(spilling,
              ::testing::AllOf(Spills(), HasPrivateMemory(), ::testing::Not(Registers(Lt(255)))));
}

TEST(Matchers, EveryKernelMustMatch) {
  const Inspection both{{non_spilling, spilling}};
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(both, DoesNotSpill()), "where spills is true");
}

TEST(Matchers, AFailureShowsTheNameAndAllMetrics) {
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(Inspection{{spilling}}, DoesNotSpill()),
                          "parallel_for Flux [Range] on sm_90\n    registers: 255\n    "
                          "private_bytes: 712\n    static_shared_bytes: unknown");
}

TEST(Matchers, AnUnknownMetricFailsEvenUnderNot) {
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(spilling, ::testing::Not(Occupancy(Lt(0.5)))),
                          "does not report occupancy");
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(Launch(), ::testing::Not(BlockSize(128))),
                          "does not report block size");
}

TEST(Matchers, EmptyListFailsEvenUnderNot) {
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(Inspection(), ::testing::Not(Spills())),
                          "there is no kernel");
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(Observation(), ::testing::Not(Succeeded())),
                          "there is no launch");
}

TEST(Matchers, DescribeLaunches) {
  const Observation run{{{.label = "flux",
                          .grid = Extents{4, 1, 1},
                          .block = Extents{32, 16, 1},
                          .succeeded = false,
                          .error = "OUT_OF_RESOURCES"}}};
  EXPECT_THAT(run, ::testing::AllOf(LaunchCount(1), BlockSize(512), Grid(Extents{4, 1, 1})));
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(run, Succeeded()), "succeeded: no (OUT_OF_RESOURCES)");
}

}  // namespace
}  // namespace assay
