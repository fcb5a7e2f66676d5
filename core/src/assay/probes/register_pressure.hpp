#pragma once

#include <Kokkos_Macros.hpp>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

namespace assay::probes {

/// Keeps `Live` doubles live across a loop. Every index is a constant, so any private memory is a
/// true spill. All values are small integers, so the result is exact with or without FMA.
template <int Live>
struct RegisterPressure {
  using result_type = double;
  result_type* out;
  int rounds = 4;
  double gain = 2;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    out[i] = mix(static_cast<double>(i % 97), std::make_integer_sequence<int, Live>());
  }

  result_type reference(std::int64_t i) const {
    std::vector<double> v(Live);
    std::iota(v.begin(), v.end(), static_cast<double>(i % 97));
    for (int round = 0; round < rounds; ++round) {
      for (int k = 0; k < Live; ++k) v[k] = v[k] * gain + v[(k + 1) % Live];
    }
    return std::accumulate(v.begin(), v.end(), 0.0);
  }

 private:
  template <int... K>
  KOKKOS_FORCEINLINE_FUNCTION double mix(double first, std::integer_sequence<int, K...>) const {
    double v[] = {(first + K)...};
    for (int round = 0; round < rounds; ++round) ((v[K] = v[K] * gain + v[(K + 1) % Live]), ...);
    return (... + v[K]);
  }
};

/// More live values than a thread has registers on any current GPU.
using Spiller = RegisterPressure<160>;

}  // namespace assay::probes
