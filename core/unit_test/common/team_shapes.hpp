#pragma once

#include "suite.hpp"

namespace {

struct TeamShape {
  int threads;
  int lanes;

  [[maybe_unused]] std::string get_name() const {
    return text("team=", threads, " vector=", lanes);
  }
  [[maybe_unused]] Teams<> make_policy(int league) const { return Teams<>(league, threads, lanes); }
};

/// Teams of whole and partial warps, small enough for any light kernel.
[[maybe_unused]] inline std::vector<TeamShape> make_team_shapes() {
  std::vector<TeamShape> shapes;
  for (const int threads : sweep_of<int>({1, 2, 3, 4, 33, 64}, {5, 8, 31, 32, 128})) {
    for (const int lanes : sweep_of<int>({1, 4, 32}, {2, 8, 16})) {
      const bool fits = Backend::has_blocks ? threads * lanes <= 256
                                            : threads <= get_safe_team_size() && lanes <= 4;
      if (fits) shapes.push_back({threads, lanes});
    }
  }
  return shapes;
}

/// CUDA and HIP scan only teams whose size is a power of two, and abort the kernel otherwise.
[[maybe_unused]] inline bool can_scan_team(const TeamShape& shape) {
  return !Backend::has_blocks || Kokkos::has_single_bit(unsigned(shape.threads));
}

/// The index of the calling thread in its league.
[[maybe_unused]] KOKKOS_INLINE_FUNCTION int get_thread_index(const Member& team) {
  return team.league_rank() * team.team_size() + team.team_rank();
}

/// Stores `value` in `results`, at the index of the calling thread.
template <class T>
KOKKOS_FUNCTION void store_for_thread(const Member& team, T* results, const T& value) {
  Kokkos::single(Kokkos::PerThread(team), [&] { results[get_thread_index(team)] = value; });
}

}  // namespace
