#pragma once

#include <assay/tuning/tuning_target.hpp>

/// The search space and the neighbourhoods of a candidate. These functions do not check launch
/// constraints.
namespace assay::tuning {

using Candidates = std::vector<Candidate>;

Candidates list_all_candidates(const Problem& problem);

/// A tile that extends only along `index`, unless that extent is too short to fill a warp.
Candidate make_axis_aligned_tile(const Problem& problem, std::size_t index);

/// The starting points of the quick search; for an MDRangePolicy, the axis-aligned tile of each
/// index.
Candidates list_initial_candidates(const Problem& problem);

/// Tiles that are typically fast, in both orders, for a kernel whose fastest index is `index`.
Candidates list_typical_tiles(const Problem& problem, std::size_t index);

/// The candidates in which one entry of the shape of `from` is one step larger or smaller.
Candidates list_resized_neighbours(const Problem& problem, const Candidate& from);

/// The candidates in which one entry of the shape of `from` is one step larger and another one step
/// smaller.
Candidates list_reshaped_neighbours(const Problem& problem, const Candidate& from);

/// Applies the change of shape between `from` and `to` to `to`. Empty if that leaves the search
/// space.
Candidates extrapolate_step(const Problem& problem, const Candidate& from, const Candidate& to);

/// `from` with each iteration order and each launch bound.
Candidates list_trait_variants(const Problem& problem, const Candidate& from);

/// `from` with each desired occupancy, its own included, in descending order.
Candidates list_occupancy_variants(const Problem& problem, const Candidate& from);

}  // namespace assay::tuning
