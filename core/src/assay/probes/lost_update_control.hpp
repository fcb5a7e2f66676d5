#pragma once

#include <Kokkos_Core.hpp>

namespace assay::probes {

/// The unsynchronised control of a kernel that tests atomics. It assigns work items in arrival
/// order, so that threads that run simultaneously work on neighbouring items under any schedule,
/// and increments the counter of each item's cell without synchronisation.
struct LostUpdateControl {
  static constexpr int items_per_cell = 4;

  int* next_item;
  int* counters;    ///< one for each cell, initially 0
  int cell_stride;  ///< the distance between two items of one cell

  KOKKOS_FUNCTION int get_cell(int item) const {
    return item / (items_per_cell * cell_stride) * cell_stride + item % cell_stride;
  }

  /// The item with `index`, below `items_per_cell`, among those of `cell`.
  int get_item(int cell, int index) const {
    return (cell / cell_stride * items_per_cell + index) * cell_stride + cell % cell_stride;
  }

  /// Call once for each index of the kernel, directly before the operation under test.
  KOKKOS_FUNCTION int claim_item() const {
    const int item = Kokkos::atomic_fetch_add(next_item, 1);
    volatile int* const counter = counters + get_cell(item);
    *counter = *counter + 1;
    return item;
  }
};

}  // namespace assay::probes
