#pragma once

#include <assay/assay.hpp>

#include "../common/sized_runs.hpp"

namespace {

using Hints = Kokkos::Experimental::WorkItemProperty;
using LightRange = Range<Hints::HintLightWeight_t>;

template <class Policy, std::size_t Bytes>
constexpr auto launch_mechanism_v =
    Backend::launch_mechanism<Policy, probes::SizedFunctor<Bytes>>();

/// Bisects for the smallest functor size above `Low` with a different launch mechanism. Returns
/// `High` if there is none.
template <class Policy, std::size_t Low, std::size_t High>
constexpr std::size_t find_next_threshold() {
  constexpr std::size_t middle = (Low + High) / 16 * 8;
  if constexpr (middle == Low ||
                launch_mechanism_v<Policy, Low> == launch_mechanism_v<Policy, High>) {
    return High;
  } else if constexpr (launch_mechanism_v<Policy, middle> == launch_mechanism_v<Policy, Low>) {
    return find_next_threshold<Policy, middle, High>();
  } else {
    return find_next_threshold<Policy, Low, middle>();
  }
}

/// Checks that a functor of `Bytes` bytes reaches its kernel intact, by the predicted mechanism.
template <class Policy, std::size_t Bytes>
void expect_functor_copied() {
  // Consecutive launches without a fence detect premature reuse of a staging buffer.
  const SizedRun<Bytes> runs[] = {SizedRun<Bytes>(1), SizedRun<Bytes>(2), SizedRun<Bytes>(3)};
  const Policy policy(0, SizedRun<Bytes>::count);
  for (const auto& run : runs) Kokkos::parallel_for(policy, run.functor);
  for (const auto& run : runs) run.expect_intact();
  if (!Backend::has_blocks) return;

  constexpr auto expected = launch_mechanism_v<Policy, Bytes>;
  const auto inspection = inspect_for(policy, runs[0].functor);
  const auto observation = observe([&] { Kokkos::parallel_for(policy, runs[0].functor); });
  EXPECT_THAT(inspection, LaunchedThrough(expected.value()));
  ASSERT_THAT(observation, testing::AllOf(LaunchCount(1), Succeeded()));
  EXPECT_EQ(observation.launches[0].symbol, inspection.kernels.at(0).symbol);
  if (is_cuda_or_hip) {  // their symbols name the mechanism
    EXPECT_EQ(assay::symbols::get_launch_mechanism(observation.launches[0].symbol), expected)
        << observation;
  }
}

}  // namespace
