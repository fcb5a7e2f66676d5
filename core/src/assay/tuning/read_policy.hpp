#pragma once

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstdint>
#include <limits>
#include <type_traits>

#include <assay/inspect/inspect.hpp>
#include <assay/tuning/tuning_target.hpp>

/// Builds a Problem from a Kokkos policy.
namespace assay::tuning {

template <class LaunchBounds>
constexpr Candidate::Bounds get_bounds() {
  return {int(LaunchBounds::maxTperB), int(LaunchBounds::minBperSM)};
}

template <class Space>
inline constexpr bool is_cuda = false;
template <class Space>
inline constexpr bool is_sycl = false;
#ifdef KOKKOS_ENABLE_CUDA
template <>
inline constexpr bool is_cuda<Kokkos::Cuda> = true;
#endif
#ifdef KOKKOS_ENABLE_SYCL
template <>
inline constexpr bool is_sycl<Kokkos::SYCL> = true;
#endif

template <class Policy>
void read_tiles(const Policy& policy, Problem& problem) {
  problem.kind = PolicyKind::mdrange;
  problem.given.order = Policy::inner_direction == Kokkos::Iterate::Left ? Candidate::Order::left
                                                                         : Candidate::Order::right;
  for (int index = 0; index < Policy::rank; ++index) {
    problem.lower.push_back(policy.m_lower[index]);
    problem.upper.push_back(policy.m_upper[index]);
    problem.given.shape.push_back(policy.m_tile[index]);
    problem.max_shape.push_back(problem.get_extent(index));
  }
  problem.max_volume = std::min<std::int64_t>(problem.max_volume, policy.max_total_tile_size());
  if (KOKKOS_VERSION < 40700 && Policy::rank > 3 && !is_cuda<typename Policy::execution_space>) {
    problem.device.max_grid[0] = 65535;  // above which that release runs some points twice
  }
}

template <class Policy, class Functor>
void read_teams(const Policy& policy, const Functor& functor, Problem& problem) {
  using Space = typename Policy::execution_space;
  const Kokkos::ParallelForTag tag;
  problem.kind = PolicyKind::team;
  problem.lower = {0};
  problem.upper = {policy.league_size()};
  const int team =
      policy.team_size() > 0 ? policy.team_size() : policy.team_size_recommended(functor, tag);
  problem.given.shape = {team, policy.impl_vector_length()};
  problem.is_auto[0] = policy.impl_auto_team_size();
  if constexpr (Adapter<Space>::has_blocks) {
    problem.is_auto[1] = policy.impl_auto_vector_length();
    problem.max_shape = {problem.max_volume, Policy::vector_length_max()};
  } else {
    problem.max_shape = {policy.team_size_max(functor, tag), 0};
  }
  problem.resident_threads = is_sycl<Space> ? 0 : policy.space().concurrency();
  for (int level = 0; level < 2; ++level) {
    const std::int64_t per_team = policy.scratch_size(level, 0);
    problem.team_scratch[level] = {per_team,
                                   std::int64_t(policy.scratch_size(level, 1)) - per_team};
  }
  const Policy plain(policy.space(), policy.league_size(), problem.has_blocks ? 1 : team);
  if (policy.chunk_size() != plain.chunk_size()) problem.team_chunk_size = policy.chunk_size();
}

template <class Policy>
void read_range(const Policy& policy, Problem& problem) {
  problem.lower = {std::int64_t(policy.begin())};
  problem.upper = {std::int64_t(policy.end())};
  problem.given.shape = {std::int64_t(policy.chunk_size())};
  problem.default_chunk_size = Policy(policy.space(), policy.begin(), policy.end()).chunk_size();
  // The chunk is SYCL's block, and what a host thread takes at a time under a dynamic schedule.
  const bool is_dynamic = std::is_same_v<typename Policy::schedule_type::type, Kokkos::Dynamic>;
  const bool affects_launch =
      problem.has_blocks ? is_sycl<typename Policy::execution_space> : is_dynamic;
  const auto longest = std::clamp<std::int64_t>(problem.get_extent(0), 1, 1 << 20);
  problem.max_shape = {affects_launch ? std::int64_t(Kokkos::bit_floor(std::uint64_t(longest)))
                                      : 0};
  if (!affects_launch) problem.max_volume = INT64_MAX;
}

template <class Policy, class Functor>
Problem make_problem(const Policy& policy, [[maybe_unused]] const Functor& functor) {
  using Space = typename Policy::execution_space;
  Problem problem;
  problem.given.bounds = get_bounds<typename Policy::launch_bounds>();
  if constexpr (Policy::experimental_contains_desired_occupancy) {
    problem.given.desired_occupancy = policy.impl_get_desired_occupancy().value();
  }
  problem.type_symbol = detail::get_type_symbol<Policy>();
  problem.has_custom_instance = policy.space() != Space();
  problem.max_index = std::int64_t(
      std::min<std::uint64_t>(std::numeric_limits<typename Policy::index_type>::max(), INT64_MAX));
  problem.device = Adapter<Space>::device(policy.space());
  problem.has_blocks = Adapter<Space>::has_blocks;
  problem.kokkos_version = KOKKOS_VERSION;
  if (problem.has_blocks) problem.max_volume = std::min(problem.device.max_block_size, 1024);
  if constexpr (detail::MDRangePolicy<Policy>) {
    read_tiles(policy, problem);
  } else if constexpr (detail::TeamPolicy<Policy>) {
    read_teams(policy, functor, problem);
  } else {
    read_range(policy, problem);
  }
  return problem;
}

}  // namespace assay::tuning
