#pragma once

#include <array>
#include <vector>

#include <assay/diff/dispatch.hpp>

namespace assay::diff {

/// Index 0 is the old build and index 1 the new one.
template <class Item>
using Sides = std::array<std::vector<Item>, 2>;

/// What dispatches of one key are sorted by. Only source order makes a match by index certain.
enum class DispatchOrder { source, name };

/// Matches dispatches that are candidates for each other: first those with equal metrics, then runs
/// of equal length between those, then the closest. Appends the rest to `unmatched`.
/// Takes O(n log n) time.
void match_dispatches(Sides<Dispatch> dispatches, DispatchOrder order, std::vector<Match>& matches,
                      Sides<Dispatch>& unmatched);

}  // namespace assay::diff
