#pragma once

#include <Kokkos_Macros.hpp>
#include <cstdint>

namespace assay::probes {

/// Two reads and a write for each index. `Array` is a rank-1 View or a pointer.
template <class Array>
struct Triad {
  Array out;
  Array b;
  Array c;

  KOKKOS_FUNCTION void operator()(int i) const { out[i] = b[i] + 3 * c[i]; }
};

/// The inputs: small non-zero integers, so that sums of them are exact in any order.
inline double get_triad_b(std::int64_t i) { return 1 + i % 1021; }
inline double get_triad_c(std::int64_t i) { return 2 + i % 509; }

inline double compute_triad_reference(std::int64_t i) {
  return get_triad_b(i) + 3 * get_triad_c(i);
}

/// The sum of get_triad_b over the first `count` indices.
inline double compute_triad_b_sum(std::int64_t count) {
  const auto sum_up_to = [](std::int64_t last) { return last * (last + 1) / 2; };
  const std::int64_t sum = count / 1021 * sum_up_to(1021) + sum_up_to(count % 1021);
  return double(sum);
}

}  // namespace assay::probes
