// Counts and launch bounds around 1, the warp and the block, after other kernels have left their
// values in shared memory.

#include <assay/probes/team_scratch.hpp>

#include "../common/shapes.hpp"

namespace {

/// Leaves non-zero bytes in the shared memory of every multiprocessor, and in the buffers of
/// reductions.
void dirty_shared_memory() {
  constexpr std::size_t bytes = 16 << 10;
  const int league = device().is_gpu ? Space().concurrency() / 256 : 4;
  const Buffer<probes::TeamScratch::result_type> checksums(league);
  Kokkos::parallel_for(
      Teams<>(league, get_safe_team_size()).set_scratch_size(0, Kokkos::PerTeam(bytes)),
      probes::TeamScratch{checksums.data(), 0, bytes});
  expect_series<OverRange<>>(device().is_gpu ? Space().concurrency() : 1000);
}

std::vector<int64_t> make_boundary_counts() {
  std::vector<int64_t> counts{0, 1, 2, 3};
  const int64_t max_size = full_tier() ? Space().concurrency() : device().max_block_size;
  for (int64_t size = device().warp_size / 2; size <= std::max<int64_t>(max_size, 1024);
       size *= 2) {
    counts.insert(counts.end(), {size - 1, size, size + 1});
  }
  // A scan's grid stops growing at the square of its block.
  counts.insert(counts.end(), {128 * 128 * 128 + 1, Space().concurrency() + 1});
  return sweep_of(counts);
}

/// Calls `visit(name, check)` for each way to add up a series; `check(n)` adds up n terms.
template <class Visit>
void for_each_series(const Visit& visit) {
  visit("reduce range", expect_series<OverRange<>>);
  visit("reduce mdrange", expect_series<OverMDRange<>>);
  visit("reduce team", expect_series<OverTeams<>>);
  visit("scan", [](int64_t n) { expect_scan(Range<>(0, n), Series()); });
}

TEST(TEST_CATEGORY, counts_around_warps_and_blocks) {
  for (const auto n : make_boundary_counts()) {
    for_each_series([&](const char* name, const auto& check) {
      point(text(name, " n=", n), [&] {
        dirty_shared_memory();
        check(n);
      });
    });
  }
}

template <unsigned Bound>
void check_bound() {
  using Bounds = Kokkos::LaunchBounds<Bound>;
  const auto sweep_counts = [](const char* pattern, const auto& check) {
    point(text(pattern, " bound=", Bound), [&] {
      for (const auto n : sweep_of({1, Bound, Bound + 1, 1000}, {2, 2 * Bound, 100003})) {
        dirty_shared_memory();
        check(n);
      }
    });
  };
  sweep_counts("for", [](int64_t n) {
    const VisitLog log(n);
    Kokkos::parallel_for(Range<Bounds>(0, n), log.visits());
    log.expect_each_once(text("n=", n, " visits"));
  });
  sweep_counts("reduce", expect_series<OverRange<Bounds>>);
  sweep_counts("scan", [](int64_t n) { expect_scan(Range<Bounds>(0, n), Series()); });
}

TEST(TEST_CATEGORY, launch_bounds_below_a_warp) {
  check_bound<1>();
  check_bound<2>();
  check_bound<16>();
  check_bound<31>();
}

TEST(TEST_CATEGORY, launch_bounds_from_a_warp_up) {
  check_bound<32>();
  check_bound<33>();
  check_bound<64>();
  check_bound<100>();
  check_bound<128>();
  check_bound<1024>();
}

/// Each thread adds its number once, whatever its vector length.
struct AddThreadNumbers {
  using value_type = int64_t;
  Visits visits;

  KOKKOS_FUNCTION void operator()(const Member& team, int64_t& sum) const {
    const int64_t thread = int64_t{team.league_rank()} * team.team_size() + team.team_rank();
    Kokkos::single(Kokkos::PerThread(team), [&] {
      visits(thread);
      Series().add_term(thread, sum);
    });
  }
};

TEST(TEST_CATEGORY, team_reduction_with_partial_warps) {
  const int warp = std::min(device().warp_size, 64);
  for (const auto threads :
       sweep_of({1, 2, 3, 4, warp - 1, warp, warp + 1, 100}, {5, 7, 16, 2 * warp, 255})) {
    for (const int lanes : {1, 2, 8, 32}) {
      if (Backend::has_blocks ? threads * lanes > 256 : threads > get_safe_team_size()) continue;
      point(text("team=", threads, " vector=", lanes), [&] {
        for (const int league : {1, 3, 301}) {
          dirty_shared_memory();
          const VisitLog log(league * threads);
          int64_t sum = -1;
          Kokkos::parallel_reduce(Teams<>(league, threads, lanes), AddThreadNumbers{log.visits()},
                                  sum);
          log.expect_each_once(text("league=", league, " visits"));
          expect_value(text("league=", league, " sum"), Series::get_prefix_sum(league * threads),
                       sum);
        }
      });
    }
  }
}

TEST(TEST_CATEGORY, repeated_reductions_and_scans_agree) {
  for_each_series([](const char* name, const auto& check) {
    point(name, [&] {
      for (int repeat = 0; repeat < (full_tier() ? 1000 : 30); ++repeat)
        check(20011 + 997 * (repeat % 30));
    });
  });
}

}  // namespace
