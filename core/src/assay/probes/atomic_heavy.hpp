#pragma once

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <vector>

namespace assay::probes {

/// Every index adds 1, 2 or 3 atomically to one of a few bins, which start at zero.
template <class T>
struct AtomicHeavy {
  using result_type = T;
  T* bins;
  int bin_count;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    Kokkos::atomic_add(bins + i % bin_count, T(1 + i % 3));
  }

  /// The bins after indices 0 to `count` - 1.
  std::vector<T> reference(std::int64_t count) const {
    std::vector<T> sums(bin_count);
    for (std::int64_t i = 0; i < count; ++i) sums[i % bin_count] += T(1 + i % 3);
    return sums;
  }
};

}  // namespace assay::probes
