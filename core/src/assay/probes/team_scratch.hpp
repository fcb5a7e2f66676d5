#pragma once

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <cstdint>

namespace assay::probes {

/// Each team fills `bytes` of its team scratch with its own pattern. After a barrier its threads
/// read the bytes that other threads wrote and add a checksum to `out[league_rank]`, which starts
/// at zero.
struct TeamScratch {
  using result_type = unsigned long long;
  result_type* out;
  int level;
  std::size_t bytes;

  template <class Member>
  KOKKOS_FUNCTION void operator()(const Member& team) const {
    fill_and_read(team, [] {});
  }

  /// Each thread calls `after_fill` between its writes and the barrier.
  template <class Member, class Callback>
  KOKKOS_FUNCTION void fill_and_read(const Member& team, const Callback& after_fill) const {
    auto* const memory = static_cast<unsigned char*>(team.team_scratch(level).get_shmem(bytes));
    if (memory == nullptr) return;
    const int league_rank = team.league_rank();
    const std::size_t first = team.team_rank();
    const std::size_t stride = team.team_size();
    Kokkos::single(Kokkos::PerThread(team), [&] {
      for (auto k = first; k < bytes; k += stride) memory[k] = get_pattern_byte(league_rank, k);
    });
    after_fill();
    team.team_barrier();
    Kokkos::single(Kokkos::PerThread(team), [&] {
      result_type sum = 0;
      for (auto k = first; k < bytes; k += stride) sum += memory[bytes - 1 - k] * (bytes - k);
      Kokkos::atomic_add(out + league_rank, sum);
    });
  }

  result_type reference(std::int64_t league_rank) const {
    result_type sum = 0;
    for (std::size_t k = 0; k < bytes; ++k) sum += get_pattern_byte(league_rank, k) * (k + 1);
    return sum;
  }

 private:
  KOKKOS_FUNCTION static unsigned char get_pattern_byte(std::size_t league_rank, std::size_t k) {
    return 1 + (k + 17 * league_rank) % 251;
  }
};

}  // namespace assay::probes
