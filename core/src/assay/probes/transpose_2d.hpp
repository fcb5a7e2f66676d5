#pragma once

#include <Kokkos_Macros.hpp>

namespace assay::probes {

/// Transposes `in` into `out`. No iteration order is contiguous for both views.
template <class View>
struct Transpose2D {
  View in;
  View out;

  KOKKOS_FUNCTION void operator()(int i, int j) const { out(i, j) = in(j, i); }
};

inline double get_transpose_2d_input(int i, int j) { return 1 + i + 65536.0 * j; }

inline double compute_transpose_2d_reference(int i, int j) { return get_transpose_2d_input(j, i); }

}  // namespace assay::probes
