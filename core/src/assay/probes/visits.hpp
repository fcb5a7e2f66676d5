#pragma once

#include <Kokkos_Core.hpp>
#include <cstdint>

namespace assay::probes {

/// Counts how often each index ran. The counter after the last one counts indices out of range.
struct Visits {
  int* counts;
  std::int64_t size;

  /// Counts a visit of `index`. Returns whether it is in range.
  KOKKOS_FUNCTION bool mark(std::int64_t index) const {
    if (index >= 0 && index < size) {
      Kokkos::atomic_add(counts + index, 1);
      return true;
    }
    // A loop whose counter has overflowed never ends. Abort, so that the device does not hang.
    constexpr int max_out_of_range_count = 1 << 16;
    if (Kokkos::atomic_fetch_add(counts + size, 1) == max_out_of_range_count) {
      Kokkos::abort("assay: the kernel keeps running indices outside its range");
    }
    return false;
  }

  KOKKOS_FUNCTION void operator()(std::int64_t index) const { mark(index); }
};

}  // namespace assay::probes
