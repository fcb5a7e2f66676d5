#pragma once

#include <Kokkos_Macros.hpp>
#include <initializer_list>

namespace assay::probes {

/// One sweep of a seven-point stencil, for interior points of rank-3 views of any layout.
template <class View>
struct Heat3D {
  View in;
  View out;

  KOKKOS_FUNCTION void operator()(int i, int j, int k) const {
    const double twice = 2 * in(i, j, k);
    out(i, j, k) = in(i, j, k) + 0.125 * (in(i + 1, j, k) - twice + in(i - 1, j, k)) +
                   0.125 * (in(i, j + 1, k) - twice + in(i, j - 1, k)) +
                   0.125 * (in(i, j, k + 1) - twice + in(i, j, k - 1));
  }
};

/// The input field: small integers, so that a sweep is exact, which vary differently on each axis.
KOKKOS_INLINE_FUNCTION double get_heat_3d_input(int i, int j, int k) {
  return 1 + (i * i % 13) + 2 * (j * j % 17) + 5 * (k * k % 19) + (i + j * k) % 7;
}

/// The value of an interior point after one sweep over get_heat_3d_input.
inline double compute_heat_3d_reference(int i, int j, int k) {
  double neighbours = 0;
  for (const int step : {-1, 1}) {
    neighbours += get_heat_3d_input(i + step, j, k) + get_heat_3d_input(i, j + step, k) +
                  get_heat_3d_input(i, j, k + step);
  }
  return (2 * get_heat_3d_input(i, j, k) + neighbours) / 8;
}

}  // namespace assay::probes
