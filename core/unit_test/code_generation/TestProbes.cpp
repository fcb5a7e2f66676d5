// Each probe computes its host reference, and its kernel has the intended resource use.

#include <assay/assay.hpp>
#include <assay/probes/atomic_heavy.hpp>
#include <assay/probes/local_array.hpp>
#include <assay/probes/register_pressure.hpp>
#include <assay/probes/trivial.hpp>

#include "../common/probe_runs.hpp"
#include "../common/races.hpp"

namespace {

using testing::AllOf;
using testing::Ge;
using testing::Gt;
using testing::Le;

constexpr int64_t probe_count = 10007;

template <class Probe, class... Traits>
Inspection inspect_probe() {
  auto inspection = inspect_for(Range<Traits...>(0, probe_count), Probe{});
  record(inspection);
  return inspection;
}

#define SKIP_WITHOUT_GPU() \
  SKIP_WITHOUT_BLOCKS();   \
  if (!device().is_gpu)    \
  GTEST_SKIP()             \
      << "a CPU device keeps all values on its stack, so its private bytes are not meaningful"

TEST(TEST_CATEGORY, probes_match_their_references) {
  const Range<> range(0, probe_count);
  point("trivial", [&] { expect_probe_works<probes::Trivial>(range); });
  point("local array", [&] { expect_probe_works<probes::LocalArray>(range); });
  point("40 live values", [&] { expect_probe_works<probes::RegisterPressure<40>>(range); });
  point("spiller", [&] { expect_probe_works<probes::Spiller>(range); });
  point("atomic-heavy", [] { expect_atomic_probe_works<probes::AtomicHeavy<double>>(7); });
}

TEST(TEST_CATEGORY, private_memory_follows_the_functor) {
  SKIP_WITHOUT_BLOCKS();
  constexpr int64_t array_bytes = probes::LocalArray::length * sizeof(std::size_t);
  point("local array",
        [] { EXPECT_THAT(inspect_probe<probes::LocalArray>(), PrivateBytes(Ge(array_bytes))); });
  point("trivial", [] {
    SKIP_WITHOUT_GPU();
    EXPECT_THAT(inspect_probe<probes::Trivial>(), AllOf(HasNoPrivateMemory(), DoesNotSpill()));
  });
}

TEST(TEST_CATEGORY, spills_are_told_from_local_arrays) {
  SKIP_WITHOUT_GPU();
  const auto spiller = inspect_probe<probes::Spiller>();
  if (!spiller.kernels.at(0).spills) {
    GTEST_SKIP()
        << "the runtime gives no spill metric, and Assay was built without its binary reader";
  }
  EXPECT_THAT(spiller, Spills());
  EXPECT_THAT(inspect_probe<probes::LocalArray>(), DoesNotSpill());
}

// NVIDIA's compiler gives a thread more registers and so allows fewer threads. AMD's and Intel's
// keep the block size and spill instead; the backends' own cases assert which it is.
TEST(TEST_CATEGORY, register_pressure_has_a_cost) {
  SKIP_WITHOUT_GPU();
  const auto light = inspect_probe<probes::Trivial>().kernels.at(0);
  const auto heavy = inspect_probe<probes::Spiller>().kernels.at(0);
  EXPECT_THAT(light, MaxBlockSize(device().max_block_size));
  EXPECT_THAT(heavy, MaxBlockSize(Le(device().max_block_size)));
  EXPECT_TRUE(heavy.max_block_size < light.max_block_size || heavy.private_bytes > 0 ||
              heavy.spills == true)
      << heavy;
}

template <unsigned Bound>
void expect_bound_honoured() {
  point(text("bound=", Bound), [] {
    using Probe = probes::RegisterPressure<40>;
    const Range<Kokkos::LaunchBounds<Bound, 1>> range(0, probe_count);
    const auto run = observe([&] { expect_probe_works<Probe>(range); });
    EXPECT_THAT(run, AllOf(LaunchCount(1), Succeeded()));
    if (!is_cuda_or_hip) return;  // the other backends ignore launch bounds
    const auto inspection = inspect_for(range, Logged<Probe>{});
    record(inspection);
    EXPECT_THAT(inspection,
                AllOf(MaxBlockSize(Bound), PreferredBlockSize(Le(Bound)), Occupancy(Gt(0))));
    EXPECT_THAT(run, BlockSize(Le(Bound)));
  });
}

TEST(TEST_CATEGORY, launch_bounds_are_honoured) {
  expect_bound_honoured<64>();
  expect_bound_honoured<256>();
  expect_bound_honoured<1024>();
}

}  // namespace
