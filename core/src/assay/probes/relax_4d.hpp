#pragma once

#include <Kokkos_Macros.hpp>

namespace assay::probes {

/// A lattice collision step: each population `v` of a cell moves halfway to its share of the cell's
/// density.
template <class Populations, class Densities>
struct Relax4D {
  Populations in;
  Densities density;
  Populations out;

  KOKKOS_FUNCTION void operator()(int i, int j, int k, int v) const {
    out(i, j, k, v) = in(i, j, k, v) + 0.5 * (0.125 * (1 + v) * density(i, j, k) - in(i, j, k, v));
  }
};

/// The input populations: small integers, so that the step is exact.
inline double get_relax_4d_input(int i, int j, int k, int v) {
  return 1 + i % 13 + 3 * (j % 11) + 7 * (k % 5) + 40 * v;
}

inline double get_relax_4d_density(int i, int j, int k) { return 1 + (i + 5 * j + 17 * k) % 31; }

inline double compute_relax_4d_reference(int i, int j, int k, int v) {
  return get_relax_4d_input(i, j, k, v) / 2 + get_relax_4d_density(i, j, k) * (1 + v) / 16;
}

}  // namespace assay::probes
