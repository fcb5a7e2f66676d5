#pragma once

// The sweep of one rank. The ranks are in separate source files, to compile in parallel.

#include <random>

#include "../common/boxes.hpp"

namespace {

inline Indices truncate_indices(Indices values, int rank) {
  values.resize(rank);
  return values;
}

inline Indices replace_element(Indices values, int dimension, int64_t value) {
  values[dimension] = value;
  return values;
}

inline void add_random_boxes(std::vector<Box>& boxes, int rank, int count) {
  std::minstd_rand random(rank);  // the engine, unlike the distributions, is the same everywhere
  const int64_t max_extent = rank < 4 ? 70 : 9;
  for (int box_index = 0; box_index < count; ++box_index) {
    Box box;
    for (int d = 0; d < rank; ++d) {
      box.lower.push_back(int64_t(random() % 41) - (box_index % 2 == 0 ? 0 : 20));
      box.extents.push_back(1 + random() % max_extent);
      box.tile.push_back(1 + random() % (d < 4 ? (rank < 4 ? 6 : 3) : 2));
    }
    boxes.push_back(box);
  }
}

inline std::vector<Box> make_boxes(int rank) {
  const Indices zeros(rank, 0), ones(rank, 1), twos(rank, 2);
  const auto odd = truncate_indices({19, 7, 5, 3, 4, 5}, rank);
  const auto partial = truncate_indices({4, 3, 2, 2, 3, 2}, rank);
  std::vector<Box> boxes{{zeros, ones, zeros}, {zeros, twos, partial}};
  for (const auto& lower :
       {zeros, truncate_indices({3, 1, 4, 1, 5, 9}, rank),
        truncate_indices({-5, -9, 2, -1, -4, -3}, rank), Indices(rank, 1 << 30)}) {
    for (const auto& tile : {zeros, ones, partial}) boxes.push_back({lower, odd, tile});
  }
  boxes.push_back({Indices(rank, -20), replace_element(odd, 1, 8), partial});
  // More tiles along one dimension, or along two that share one, than a grid has blocks in y or z.
  const int64_t grid = std::min<int64_t>(device().max_grid[2], 1 << 17);
  for (int d = 0; d < rank; ++d) {
    boxes.push_back({ones, replace_element(odd, d, 0), zeros});
    const auto thin = replace_element(ones, (d + 1) % rank, 2);
    for (const auto extent : sweep_of({grid + 2}, {grid - 1, grid, grid + 1, 2 * grid + 1})) {
      boxes.push_back({zeros, replace_element(thin, d, extent), ones});
    }
    boxes.push_back({ones, replace_element(thin, d, 4 * grid + 5), replace_element(ones, d, 3)});
    if (d + 1 < rank)
      boxes.push_back(
          {zeros, replace_element(replace_element(ones, d, 301), d + 1, grid / 256 + 2), ones});
  }
  add_random_boxes(boxes, rank, full_tier() ? 200 : 6);
  return boxes;
}

/// Returns " (low end)", which known faults match, if a dimension has several tiles, a partial last
/// tile of more than one point, and an upper bound of at most the tile size.
inline const char* get_low_end_suffix(const Box& box) {
  for (std::size_t d = 0; d < box.tile.size(); ++d) {
    const auto tile = box.tile[d], extent = box.extents[d];
    if (tile > 0 && extent > tile && extent % tile > 1 && box.lower[d] + extent <= tile)
      return " (low end)";
  }
  return "";
}

template <Pattern P, int Rank, Kokkos::Iterate Outer, Kokkos::Iterate Inner, class... Traits>
void sweep_boxes(const char* variant) {
  using Policy = Kokkos::MDRangePolicy<Space, Kokkos::Rank<Rank, Outer, Inner>, Traits...>;
  for (const auto& box : make_boxes(Rank)) {
    const bool negative = *std::min_element(box.lower.begin(), box.lower.end()) < 0;
    if (negative && !std::is_signed_v<typename Policy::index_type>) continue;
    point(text(get_pattern_name(P), " ", variant, " ", box.get_name(), get_low_end_suffix(box)),
          [&] { expect_box_visited<P, Policy>(box); });
  }
}

// One long side of a tile, at and past each limit of a block.
template <Pattern P, int Rank, Kokkos::Iterate Order>
void sweep_long_tiles(const char* order) {
  const auto& limits = device().max_block;
  const int64_t max_portable_side = std::min<int64_t>(limits[2], 64);
  for (int d = 0; d < Rank; ++d) {
    for (const auto side : sweep_of({max_portable_side, 2 * max_portable_side},
                                    {max_portable_side + 1, std::min<int64_t>(limits[0], 512)})) {
      const Box box{Indices(Rank, 0), replace_element(Indices(Rank, 2), d, 2 * side + 1),
                    replace_element(Indices(Rank, 1), d, side)};
      point(text(get_pattern_name(P), " ", order, " rank=", Rank, " dimension=", d, " side=", side),
            [&] {
              expect_box_visited<P, MDRange<Rank, Order, Kokkos::IndexType<int64_t>>>(
                  box, side > max_portable_side ? LimitStatus::may_exceed_limit
                                                : LimitStatus::within_limits);
            });
    }
  }
}

template <int Rank>
void sweep_rank() {
  using Wide = Kokkos::IndexType<int64_t>;
  sweep_boxes<Pattern::for_each, Rank, left, left, Wide>("Left/Left int64");
  sweep_boxes<Pattern::for_each, Rank, right, right, Wide>("Right/Right int64");
  using Dynamic = Kokkos::Schedule<Kokkos::Dynamic>;
  sweep_boxes<Pattern::for_each, Rank, left, right, Kokkos::IndexType<int>, Tag>(
      "Left/Right int32 tagged");
  sweep_boxes<Pattern::for_each, Rank, right, left, Dynamic, Tag>("Right/Left dynamic tagged");
  sweep_boxes<Pattern::reduce, Rank, left, right, Dynamic, Tag>("Left/Right dynamic tagged");
  sweep_boxes<Pattern::reduce, Rank, right, left, Kokkos::IndexType<int>, Tag>(
      "Right/Left int32 tagged");
  sweep_boxes<Pattern::reduce, Rank, left, left, Wide>("Left/Left int64");
  sweep_boxes<Pattern::reduce, Rank, right, right, Wide>("Right/Right int64");
}

template <int Rank>
void sweep_long_tiles_of_rank() {
  sweep_long_tiles<Pattern::for_each, Rank, left>("Left");
  sweep_long_tiles<Pattern::for_each, Rank, right>("Right");
  sweep_long_tiles<Pattern::reduce, Rank, left>("Left");
  sweep_long_tiles<Pattern::reduce, Rank, right>("Right");
}

}  // namespace
