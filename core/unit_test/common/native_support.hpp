#pragma once

#include "suite.hpp"

namespace {

using UnmanagedInts = Kokkos::View<int*, Space, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

/// Adds i + 1 to cell i, and counts the cells.
struct FillAndCountCells {
  UnmanagedInts cells;
  KOKKOS_FUNCTION void operator()(int i, int& count) const {
    cells(i) += i + 1;
    ++count;
  }
};

}  // namespace
