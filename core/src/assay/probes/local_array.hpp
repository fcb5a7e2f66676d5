#pragma once

#include <Kokkos_Macros.hpp>
#include <cstddef>
#include <cstdint>

namespace assay::probes {

/// Indexes a per-thread array with run-time values, which forces it into private memory although
/// few values are live. The kernel has private bytes but no spill.
struct LocalArray {
  using result_type = std::size_t;
  static constexpr std::size_t length = 1000;
  result_type* out;
  int lookup_count = 5;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    std::size_t table[length];
    for (std::size_t k = 0; k < length; ++k) table[k] = 7 * k + i;
    std::size_t index = i;
    for (int lookup = 0; lookup < lookup_count; ++lookup) index = table[index % length];
    out[i] = index;
  }

  result_type reference(std::int64_t i) const {
    std::size_t index = i;
    for (int lookup = 0; lookup < lookup_count; ++lookup) index = 7 * (index % length) + i;
    return index;
  }
};

}  // namespace assay::probes
