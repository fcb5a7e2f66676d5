#pragma once

// Probes over an MDRangePolicy, each with Kokkos's default policy and the advised one.

#include <cmath>

#include <assay/probes/blur_2d.hpp>
#include <assay/probes/heat_3d.hpp>
#include <assay/probes/relax_4d.hpp>
#include <assay/probes/transpose_2d.hpp>
#include <assay/tuning/sweep.hpp>

#include "native.hpp"
#include "views.hpp"

namespace assay::bench {

template <class Space, unsigned Rank>
using Box = Kokkos::MDRangePolicy<Space, Kokkos::Rank<Rank>>;

template <class Policy, class Functor>
void measure_with_sweep(Bench& bench, const Group& group, const Result& result,
                        const Policy& policy, const Functor& functor,
                        const std::function<void()>& native = {}) {
  tuning::TargetFor<Policy, Functor> target(policy, functor);
  bench.measure_advised(group, result, target, native);
}

/// A pointer that is indexed as a View of that layout is.
template <class Layout>
struct PlainCube {
  double* data;
  int side;

  KOKKOS_FUNCTION double& operator()(int i, int j, int k) const {
    const std::ptrdiff_t n = side;
    return data[is_left<Layout> ? i + n * (j + n * k) : k + n * (j + n * i)];
  }
};

/// Puts a native launch's x on the contiguous index.
template <class Layout>
struct PlainHeat {
  probes::Heat3D<PlainCube<Layout>> heat;

  KOKKOS_FUNCTION void operator()(int x, int y, int z) const {
    heat(1 + (is_left<Layout> ? x : z), 1 + y, 1 + (is_left<Layout> ? z : x));
  }
};

template <class Space, class Layout>
void measure_heat_3d(Bench& bench) {
  using Cube = View<double***, Space, Layout>;
  const int n = bench.get_side();
  const std::array<int, 3> extents{n, n, n};
  const auto start = [](int i, int j, int k) { return probes::get_heat_3d_input(i, j, k); };
  const auto reference = [n](int i, int j, int k) {
    const bool inside = is_interior(i, n) && is_interior(j, n) && is_interior(k, n);
    return inside ? probes::compute_heat_3d_reference(i, j, k) : 0;
  };
  const auto in = make_grid_array<Layout>(bench, extents, start);
  const Result result(bench.get_backend(), make_grid_array<Layout>(bench, extents, reference));
  const PlainHeat<Layout> plain{{{in.data(), n}, {result.out.data(), n}}};
  measure_with_sweep(
      bench, {"heat_3d", get_layout_name<Layout>(), 8 * (std::pow(n, 3) + std::pow(n - 2, 3))},
      result, Box<Space, 3>({1, 1, 1}, {n - 1, n - 1, n - 1}),
      probes::Heat3D<Cube>{Cube(in.data(), n, n, n), Cube(result.out.data(), n, n, n)},
      make_native_box<Space>(n - 2, n - 2, n - 2, plain));
}

/// Rows and columns, 3 to 4, each a multiple of 8.
inline std::array<int, 2> get_image_extents(const Bench& bench) {
  const int unit = int(std::sqrt(bench.get_item_count() / 12.0)) / 8 * 8;
  return {3 * unit, 4 * unit};
}

template <class Space>
void measure_transpose_2d(Bench& bench) {
  using Layout = typename Space::array_layout;
  using Matrix = View<double**, Space>;
  const auto extents = get_image_extents(bench);
  const int rows = extents[0], columns = extents[1];
  const auto in = make_grid_array<Layout>(bench, std::array<int, 2>{columns, rows},
                                          probes::get_transpose_2d_input);
  const Result result(
      bench.get_backend(),
      make_grid_array<Layout>(bench, extents, probes::compute_transpose_2d_reference));
  measure_with_sweep(bench, {"transpose_2d", get_layout_name<Layout>(), 2.0 * in.bytes()}, result,
                     Box<Space, 2>({0, 0}, {rows, columns}),
                     probes::Transpose2D<Matrix>{Matrix(in.data(), columns, rows),
                                                 Matrix(result.out.data(), rows, columns)});
}

template <class Space>
void measure_blur_2d(Bench& bench) {
  using Layout = Kokkos::LayoutRight;
  using Image = View<double**, Space, Layout>;
  const auto extents = get_image_extents(bench);
  const int rows = extents[0], columns = extents[1];
  const auto reference = [=](int i, int j) {
    return is_interior(i, rows) && is_interior(j, columns) ? probes::compute_blur_2d_reference(i, j)
                                                           : 0;
  };
  const auto in = make_grid_array<Layout>(bench, extents, probes::get_blur_2d_input);
  const Result result(bench.get_backend(), make_grid_array<Layout>(bench, extents, reference));
  measure_with_sweep(bench, {"blur_2d", get_layout_name<Layout>(), 2.0 * in.bytes()}, result,
                     Box<Space, 2>({1, 1}, {rows - 1, columns - 1}),
                     probes::Blur2D<Image>{Image(in.data(), rows, columns),
                                           Image(result.out.data(), rows, columns)});
}

template <class Space>
void measure_relax_4d(Bench& bench) {
  using Layout = typename Space::array_layout;
  using Populations = View<double****, Space>;
  using Densities = View<double***, Space>;
  constexpr int q = 19;
  const int n = bench.get_side() * 3 / 8;  // 19 (3/8)^3 is nearly 1
  const std::array<int, 4> extents{n, n, n, q};
  const auto in = make_grid_array<Layout>(bench, extents, probes::get_relax_4d_input);
  const auto density =
      make_grid_array<Layout>(bench, std::array<int, 3>{n, n, n}, probes::get_relax_4d_density);
  const Result result(bench.get_backend(),
                      make_grid_array<Layout>(bench, extents, probes::compute_relax_4d_reference));
  const probes::Relax4D<Populations, Densities> body{Populations(in.data(), n, n, n, q),
                                                     Densities(density.data(), n, n, n),
                                                     Populations(result.out.data(), n, n, n, q)};
  measure_with_sweep(bench,
                     {"relax_4d", get_layout_name<Layout>(), 2.0 * in.bytes() + density.bytes()},
                     result, Box<Space, 4>({0, 0, 0, 0}, {n, n, n, q}), body);
}

template <class Space>
void run_grid_probes(Bench& bench) {
  if (bench.is_selected("heat_3d")) {
    measure_heat_3d<Space, Kokkos::LayoutLeft>(bench);
    measure_heat_3d<Space, Kokkos::LayoutRight>(bench);
  }
  if (bench.is_selected("transpose_2d")) measure_transpose_2d<Space>(bench);
  if (bench.is_selected("blur_2d")) measure_blur_2d<Space>(bench);
  if (bench.is_selected("relax_4d")) measure_relax_4d<Space>(bench);
}

}  // namespace assay::bench
