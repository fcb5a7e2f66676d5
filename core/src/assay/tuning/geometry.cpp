#include <assay/tuning/geometry.hpp>

#include <algorithm>
#include <numeric>

namespace assay::tuning {
namespace {

using Indices = std::vector<std::size_t>;

Indices list_indices(const Candidate& candidate, bool reversed) {
  Indices indices(candidate.shape.size());
  std::iota(indices.begin(), indices.end(), 0);
  if (reversed) std::reverse(indices.begin(), indices.end());
  return indices;
}

/// The indices on x, y and z, the faster first. Ranks 4 to 6 fold pairs, starting with x.
std::array<Indices, 3> map_indices_to_block(const Problem& problem, const Candidate& candidate) {
  const bool right = candidate.order == Candidate::Order::right;
  const auto indices = list_indices(candidate, right && is_right_order_reversed(problem));
  std::array<Indices, 3> dimensions;
  for (std::size_t d = 0, next = 0; next < indices.size(); ++d) {
    dimensions[d].push_back(indices[next++]);
    if (d + 3 < indices.size()) dimensions[d].push_back(indices[next++]);
    if (right && !is_right_order_reversed(problem))
      std::reverse(dimensions[d].begin(), dimensions[d].end());
  }
  return dimensions;
}

std::int64_t multiply_saturated(std::int64_t a, std::int64_t b) {
  return *volume(Extents{a, b, 1});
}

template <class GetSize>
Extents fold_to_extents(const Problem& problem, const Candidate& candidate,
                        const GetSize& get_size) {
  const auto dimensions = map_indices_to_block(problem, candidate);
  Extents extents{1, 1, 1};
  for (int d = 0; d < 3; ++d) {
    for (const auto index : dimensions[d])
      extents[d] = multiply_saturated(extents[d], get_size(index));
  }
  return extents;
}

}  // namespace

std::int64_t get_volume(const Candidate& candidate) {
  return std::accumulate(candidate.shape.begin(), candidate.shape.end(), std::int64_t{1},
                         multiply_saturated);
}

std::int64_t count_tiles(const Problem& problem, const Candidate& candidate, std::size_t index) {
  return (problem.get_extent(index) - 1) / candidate.shape[index] + 1;
}

bool is_right_order_reversed(const Problem& problem) { return problem.kokkos_version >= 50100; }

Extents get_block(const Problem& problem, const Candidate& candidate) {
  return fold_to_extents(problem, candidate,
                         [&](std::size_t index) { return candidate.shape[index]; });
}

Extents get_grid(const Problem& problem, const Candidate& candidate) {
  return fold_to_extents(problem, candidate,
                         [&](std::size_t index) { return count_tiles(problem, candidate, index); });
}

std::size_t find_fastest_index(const Problem& problem, const Candidate& candidate) {
  if (!problem.has_blocks) {
    const auto loops = list_indices(candidate, candidate.order == Candidate::Order::right);
    const auto is_loop = [&](std::size_t index) { return candidate.shape[index] > 1; };
    const auto found = std::find_if(loops.begin(), loops.end(), is_loop);
    return found != loops.end() ? *found : loops.front();
  }
  std::size_t fastest_index = 0;
  std::int64_t farthest = 0;
  std::int64_t lanes = problem.device.warp_size;
  for (const auto& indices : map_indices_to_block(problem, candidate)) {
    for (const auto index : indices) {
      auto side = candidate.shape[index];
      // From Kokkos 5.1 a folded pair is one flat range, so all its lanes walk the faster index.
      if (is_right_order_reversed(problem) && indices.size() == 2) {
        side = index == indices[0] ? side * candidate.shape[indices[1]] : 1;
      }
      const auto reach = std::min(side, lanes);
      if (reach > farthest) fastest_index = index;
      farthest = std::max(farthest, reach);
      lanes = (lanes + side - 1) / side;
    }
  }
  return fastest_index;
}

}  // namespace assay::tuning
