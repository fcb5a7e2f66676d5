#pragma once

#include <assay/tuning/tuning_target.hpp>

/// How Kokkos maps a tile to a block. Kokkos has no query for this, and an invalid tile can hang,
/// so the mapping must be known before the launch.
namespace assay::tuning {

/// The product of a shape's entries.
std::int64_t get_volume(const Candidate& candidate);

/// The number of tiles along one index.
std::int64_t count_tiles(const Problem& problem, const Candidate& candidate, std::size_t index);

/// Whether Iterate::Right puts the last index on the block's x dimension, as from Kokkos 5.1.
bool is_right_order_reversed(const Problem& problem);

Extents get_block(const Problem& problem, const Candidate& candidate);

/// The grid with one block for each tile.
Extents get_grid(const Problem& problem, const Candidate& candidate);

/// The index along which a warp spans the most points; on the host, that of the innermost loop.
std::size_t find_fastest_index(const Problem& problem, const Candidate& candidate);

}  // namespace assay::tuning
