// Tiles against the limits of a block: the device's, a launch bound, and what the registers allow.

#include <assay/probes/register_pressure.hpp>

#include "../common/boxes.hpp"

namespace {

template <Pattern P>
void sweep_device_limit() {
  const int64_t max_threads = std::min(device().max_block_size, 4096);
  // Kokkos promises only half of a block to a reduction.
  for (const auto threads :
       sweep_of({max_threads / 2, max_threads, max_threads + 32, 2 * max_threads},
                {2 * max_threads + 32})) {
    const Box box{{0, 0}, {70, threads / 16 + 1}, {32, threads / 32}};
    point(text(get_pattern_name(P), " threads=", threads), [&] {
      expect_box_visited<P, MDRange<2, default_order>>(box, threads <= max_threads / 2
                                                                ? LimitStatus::within_limits
                                                                : LimitStatus::may_exceed_limit);
    });
  }
}

TEST(TEST_CATEGORY, mdrange_tile_at_the_device_limit) {
  sweep_device_limit<Pattern::for_each>();
  sweep_device_limit<Pattern::reduce>();
}

template <Pattern P, unsigned Bound, int Rank>
void check_bounded_tile(const Indices& tile) {
  const Box box{Indices(Rank, 0), Indices(Rank, Rank == 2 ? 128 : 21), tile};
  point(text(get_pattern_name(P), " bound=", Bound, " rank=", Rank,
             " tile=", tile[0] == 0 ? "default" : format_indices(tile)),
        [&] {
          const bool fits = tile[0] != 0 && Box{{}, tile, {}}.size() <= Bound;
          expect_box_visited<P, MDRange<Rank, default_order, Kokkos::LaunchBounds<Bound>>>(
              box, fits ? LimitStatus::within_limits : LimitStatus::may_exceed_limit);
        });
}

template <Pattern P, unsigned Bound>
void sweep_bound() {
  for (const auto& tile :
       std::vector<Indices>{{0, 0}, {Bound / 4, 2}, {Bound / 4, 4}, {2 * Bound, 4}})
    check_bounded_tile<P, Bound, 2>(tile);
  check_bounded_tile<P, Bound, 3>({0, 0, 0});
  if (full_tier()) check_bounded_tile<P, Bound, 2>({Bound + 1, 1});
}

TEST(TEST_CATEGORY, mdrange_tile_against_launch_bounds) {
  sweep_bound<Pattern::for_each, 32>();
  sweep_bound<Pattern::for_each, 128>();
  sweep_bound<Pattern::reduce, 32>();
  sweep_bound<Pattern::reduce, 128>();
}

template <Pattern P, int Live>
void sweep_pressure() {
  for (const auto& tile :
       std::vector<Indices>{{0, 0, 0}, {32, 2, 2}, {32, 4, 2}, {32, 4, 4}, {32, 8, 4}}) {
    const Box box{{0, 0, 0}, {64, 64, full_tier() ? 64 : 9}, tile};
    point(text(get_pattern_name(P), " live=", Live,
               " tile=", tile[0] == 0 ? "default" : format_indices(tile)),
          [&] {
            const Buffer<double> out(box.size());
            const probes::RegisterPressure<Live> probe{out.data()};
            if (!expect_box_visited<P, MDRange<3, left>>(box, LimitStatus::may_exceed_limit, probe))
              return;
            expect_each("result", [&](int64_t i) { return probe.reference(i); }, out.to_host());
          });
  }
}

TEST(TEST_CATEGORY, mdrange_tile_against_registers) {
  sweep_pressure<Pattern::for_each, 80>();
  sweep_pressure<Pattern::reduce, 80>();
}

}  // namespace
