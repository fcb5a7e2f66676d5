#include <assay/tuning/candidates.hpp>

#include <algorithm>
#include <bit>
#include <set>

#include <assay/tuning/geometry.hpp>

namespace assay::tuning {
namespace {

using Order = Candidate::Order;
using Sizes = std::vector<std::int64_t>;

/// The ascending values to try for `entry` of a shape: powers of two. No block size limits a host
/// tile, so there the steps are larger and the last value is the whole extent.
Sizes list_sizes(const Problem& problem, std::size_t entry) {
  const auto max_size = problem.max_shape[entry];
  if (max_size == 0) return {problem.given.shape[entry]};
  const bool is_tile = problem.kind == PolicyKind::mdrange;
  const bool coarse = !problem.has_blocks && problem.kind != PolicyKind::team;
  Sizes sizes;
  std::int64_t size = 1;
  for (; size < max_size && size < INT32_MAX / 4; size *= coarse && size > 1 ? 4 : 2)
    sizes.push_back(size);
  sizes.push_back(is_tile && problem.has_blocks ? size : std::min(size, max_size));
  return sizes;
}

/// A tile has at least a warp's points, if the range has.
std::int64_t get_min_volume(const Problem& problem) {
  if (problem.kind != PolicyKind::mdrange) return 1;
  return std::min<std::int64_t>(problem.device.warp_size, get_volume({.shape = problem.max_shape}));
}

void add_if_volume_fits(Candidates& list, const Problem& problem, const Candidate& candidate) {
  const auto volume = get_volume(candidate);
  if (volume >= get_min_volume(problem) && volume <= problem.max_volume) list.push_back(candidate);
}

/// Sets `entry` to the next larger or smaller value of `list_sizes`. Returns false if there is
/// none.
bool step_size(const Problem& problem, Candidate& candidate, std::size_t entry, bool up) {
  const auto sizes = list_sizes(problem, entry);
  auto& size = candidate.shape[entry];
  const auto next = up ? std::upper_bound(sizes.begin(), sizes.end(), size)
                       : std::lower_bound(sizes.begin(), sizes.end(), size);
  if (next == (up ? sizes.end() : sizes.begin())) return false;
  size = up ? *next : *(next - 1);
  return true;
}

/// Steps one entry up while the volume stays within `volume`.
void grow_entry(const Problem& problem, Candidate& candidate, std::size_t entry,
                std::int64_t volume) {
  for (auto next = candidate; step_size(problem, next, entry, true) &&
                              get_volume(next) <= std::min(volume, problem.max_volume);) {
    candidate = next;
  }
}

/// Steps the other entries up in turn, the nearest to `entry` first, until it has that volume.
void grow_other_entries(const Problem& problem, Candidate& candidate, std::size_t entry,
                        std::int64_t volume) {
  const auto rank = candidate.shape.size();
  for (Candidate before; before != candidate;) {
    before = candidate;
    for (std::size_t offset = 2; offset < 2 * rank; ++offset) {
      const auto other =
          offset % 2 == 0 ? entry + offset / 2 : entry - offset / 2;  // may wrap around
      auto next = candidate;
      if (other < rank && get_volume(candidate) < volume && step_size(problem, next, other, true) &&
          get_volume(next) <= problem.max_volume) {
        candidate = next;
      }
    }
  }
}

Candidate make_smallest_candidate(const Problem& problem) {
  auto candidate = problem.given;
  for (std::size_t entry = 0; entry < candidate.shape.size(); ++entry) {
    candidate.shape[entry] = list_sizes(problem, entry).front();
  }
  return candidate;
}

std::vector<Order> list_orders(const Problem& problem) {
  if (problem.kind != PolicyKind::mdrange) return {Order::none};
  return {Order::left, Order::right};
}

/// In descending order. An unset occupancy means 100%, but a policy that sets one cannot unset it.
std::vector<int> list_occupancies(const Problem& problem) {
  const int given = problem.given.desired_occupancy;
  if (!problem.has_occupancy) return {given};
  if (given < 0) return {given, 75, 50, 25};
  const std::set percents{25, 50, 75, 100, given};
  return {percents.rbegin(), percents.rend()};
}

std::vector<Candidate::Bounds> list_bounds(const Problem& problem) {
  auto all = problem.other_bounds;
  all.push_back(problem.given.bounds);
  return all;
}

void add_shapes(Candidates& list, const Problem& problem, Candidate candidate, std::size_t entry) {
  if (entry == candidate.shape.size()) return add_if_volume_fits(list, problem, candidate);
  for (const auto size : list_sizes(problem, entry)) {
    candidate.shape[entry] = size;
    if (get_volume(candidate) <= problem.max_volume)
      add_shapes(list, problem, candidate, entry + 1);
  }
}

/// A tile that spans the whole range in all indices but the one farthest from `index`, so that a
/// host thread accesses contiguous memory. Smaller tiles are much slower, so local search would not
/// reach it.
Candidate make_slab_tile(const Problem& problem, std::size_t index) {
  auto candidate = make_axis_aligned_tile(problem, index);
  for (std::size_t entry = 0; entry < candidate.shape.size(); ++entry) {
    candidate.shape[entry] = list_sizes(problem, entry).back();
  }
  auto& outer_side =
      candidate.order == Order::left ? candidate.shape.back() : candidate.shape.front();
  outer_side = std::min<std::int64_t>(outer_side, 2);
  return candidate;
}

/// A tile with nearly equal sides, for a kernel whose arrays have different layouts.
Candidate make_balanced_tile(const Problem& problem, std::size_t index) {
  auto candidate = make_smallest_candidate(problem);
  for (Candidate before; before != candidate;) {
    before = candidate;
    for (std::size_t offset = 0; offset < candidate.shape.size(); ++offset) {
      const auto entry = (index + offset) % candidate.shape.size();
      grow_entry(problem, candidate, entry, std::min<std::int64_t>(2 * get_volume(candidate), 128));
    }
  }
  return candidate;
}

}  // namespace

Candidates list_all_candidates(const Problem& problem) {
  Candidates list;
  const auto shape = make_smallest_candidate(problem).shape;
  for (const auto order : list_orders(problem)) {
    for (const auto bound : list_bounds(problem)) {
      for (const int occupancy : list_occupancies(problem)) {
        add_shapes(list, problem, {order, shape, bound, occupancy}, 0);
      }
    }
  }
  return list;
}

Candidate make_axis_aligned_tile(const Problem& problem, std::size_t index) {
  auto candidate = make_smallest_candidate(problem);
  candidate.order = 2 * index + 1 < candidate.shape.size() ? Order::left : Order::right;
  grow_entry(problem, candidate, index, 64);  // which every dimension of a block can hold
  grow_other_entries(problem, candidate, index, get_min_volume(problem));
  return candidate;
}

Candidates list_initial_candidates(const Problem& problem) {
  Candidates list;
  if (problem.kind == PolicyKind::mdrange) {
    for (std::size_t index = 0; index < problem.lower.size(); ++index) {
      list.push_back(make_axis_aligned_tile(problem, index));
    }
    return list;
  }
  for (const int lanes : {1, 8, 64}) {
    auto candidate = make_smallest_candidate(problem);
    const auto last = candidate.shape.size() - 1;
    grow_entry(problem, candidate, last, get_volume(candidate) * lanes);
    if (problem.has_blocks) grow_entry(problem, candidate, 0, 128);
    add_if_volume_fits(list, problem, candidate);
  }
  return list;
}

Candidates list_typical_tiles(const Problem& problem, std::size_t index) {
  // A tile's length along the index, and how many such rows it has.
  using Sizing = std::array<std::int64_t, 2>;
  const auto sizings = problem.has_blocks ? std::vector<Sizing>{{64, 4}, {256, 1}}
                                          : std::vector<Sizing>{{32, 32}, {INT64_MAX, 64}};
  Candidates list;
  for (const auto order : list_orders(problem)) {
    for (const auto [length, rows] : sizings) {
      auto candidate = make_smallest_candidate(problem);
      candidate.order = order;
      grow_entry(problem, candidate, index, length);
      grow_other_entries(problem, candidate, index,
                         std::max<std::int64_t>(256, rows * get_volume(candidate)));
      add_if_volume_fits(list, problem, candidate);
    }
  }
  add_if_volume_fits(
      list, problem,
      problem.has_blocks ? make_balanced_tile(problem, index) : make_slab_tile(problem, index));
  return list;
}

Candidates list_resized_neighbours(const Problem& problem, const Candidate& from) {
  Candidates list;
  for (std::size_t entry = 0; entry < from.shape.size(); ++entry) {
    for (const bool up : {true, false}) {
      auto next = from;
      if (step_size(problem, next, entry, up)) add_if_volume_fits(list, problem, next);
    }
  }
  return list;
}

Candidates list_reshaped_neighbours(const Problem& problem, const Candidate& from) {
  Candidates list;
  for (std::size_t larger = 0; larger < from.shape.size(); ++larger) {
    for (std::size_t smaller = 0; smaller < from.shape.size(); ++smaller) {
      auto next = from;
      if (larger != smaller && step_size(problem, next, larger, true) &&
          step_size(problem, next, smaller, false)) {
        add_if_volume_fits(list, problem, next);
      }
    }
  }
  return list;
}

Candidates extrapolate_step(const Problem& problem, const Candidate& from, const Candidate& to) {
  auto next = to;
  for (std::size_t entry = 0; entry < to.shape.size(); ++entry) {
    const auto change = to.shape[entry] - from.shape[entry];
    if (change != 0 && !step_size(problem, next, entry, change > 0)) return {};
  }
  Candidates list;
  add_if_volume_fits(list, problem, next);
  return list;
}

Candidates list_occupancy_variants(const Problem& problem, const Candidate& from) {
  Candidates list;
  for (const int occupancy : list_occupancies(problem)) {
    add_if_volume_fits(list, problem, {from.order, from.shape, from.bounds, occupancy});
  }
  return list;
}

Candidates list_trait_variants(const Problem& problem, const Candidate& from) {
  Candidates list;
  for (const auto order : list_orders(problem)) {
    add_if_volume_fits(list, problem, {order, from.shape, from.bounds, from.desired_occupancy});
  }
  for (const auto bound : list_bounds(problem)) {
    Candidate next{from.order, from.shape, bound, from.desired_occupancy};
    const bool is_block = problem.has_blocks && problem.kind != PolicyKind::range;
    while (is_block && bound.threads > 0 && get_volume(next) > bound.threads) {
      const auto largest = std::max_element(next.shape.begin(), next.shape.end());
      if (!step_size(problem, next, largest - next.shape.begin(), false)) break;
    }
    add_if_volume_fits(list, problem, next);
  }
  return list;
}

}  // namespace assay::tuning
