#pragma once

#include <Kokkos_Macros.hpp>

namespace assay::probes {

/// A 3 x 3 binomial filter, for the interior points of an image.
template <class View>
struct Blur2D {
  View in;
  View out;

  KOKKOS_FUNCTION void operator()(int i, int j) const {
    out(i, j) = (filter_row(i - 1, j) + 2 * filter_row(i, j) + filter_row(i + 1, j)) / 16;
  }

  KOKKOS_FUNCTION double filter_row(int i, int j) const {
    return in(i, j - 1) + 2 * in(i, j) + in(i, j + 1);
  }
};

/// The input image: small integers, so that the filter is exact.
inline double get_blur_2d_input(int i, int j) { return 1 + i % 23 * (j % 29) + i % 7 * (i % 11); }

inline double compute_blur_2d_reference(int i, int j) {
  double sum = 0;
  for (int di = -1; di <= 1; ++di) {
    for (int dj = -1; dj <= 1; ++dj) {
      sum += get_blur_2d_input(i + di, j + dj) / (4 << (di * di + dj * dj));
    }
  }
  return sum;
}

}  // namespace assay::probes
