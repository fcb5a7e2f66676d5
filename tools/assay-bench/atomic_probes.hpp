#pragma once

#include <algorithm>

#include <assay/probes/atomic_heavy.hpp>
#include <assay/probes/nodal_accumulation.hpp>
#include <assay/support/concat.hpp>

#include "native.hpp"
#include "views.hpp"

namespace assay::bench {

/// The body of probes::NodalAccumulation, with pointers and the native atomic.
struct PlainNodal {
  const int* zones;
  const double* volumes;
  double* corners[8];

  KOKKOS_FUNCTION void operator()(int real_zone) const {
    const int zone = zones[real_zone];
    const double share = 0.125 * volumes[zone];
    for (double* corner : corners) native_atomic_add(corner + zone, share);
  }
};

/// With `is_control`, measures two deliberately incorrect variants: one adds the correct total to
/// the wrong nodes, and one launches nothing.
template <class Space>
void measure_nodal_accumulation(Bench& bench, bool is_control) {
  const auto& backend = bench.get_backend();
  const int n = bench.get_side();
  const probes::PaddedMesh mesh{n, n - 2, n * 2 / 5};  // its three arrays hold as much as one other
  const auto real_zones = mesh.real_zones();
  std::vector<double> host_volumes(mesh.size());
  for (int zone = 0; zone < mesh.size(); ++zone) host_volumes[zone] = 1 + zone % 97;

  const int count = real_zones.size();
  const auto zones = Array::generate(backend, count, [&](std::int64_t i) { return real_zones[i]; });
  const auto volumes =
      Array::generate(backend, mesh.size(), [&](std::int64_t i) { return host_volumes[i]; });
  const auto reference = [&](std::int64_t node) { return mesh.reference(int(node), host_volumes); };
  const Result result(backend, Array::generate(backend, mesh.size(), reference));

  const int jp = mesh.jp(), kp = mesh.kp();
  const auto offsets =
      is_control ? std::array<int, 8>{0, 1, jp, jp, jp, kp, kp, kp} : mesh.get_node_offsets();
  const probes::NodalAccumulation<typename Space::memory_space> body(
      zones.template data<int>(), volumes.data(), result.out.data(), mesh.size(), offsets);
  const Kokkos::RangePolicy<Space> range(0, count);
  const auto run = [&] { Kokkos::parallel_for("nodal_accumulation", range, body); };
  if (is_control)
    return bench.measure({"control"}, result, {{"wrong nodes", run}, {"no launch", [] {}}});

  PlainNodal plain{zones.template data<int>(), volumes.data(), {}};
  for (int corner = 0; corner < 8; ++corner)
    plain.corners[corner] = result.out.data() + offsets[corner];
  bench.measure({"nodal_accumulation", "", 28.0 * count}, result,
                {{"kokkos", run}, {"native", make_native_range<Space>(count, plain)}});
}

template <class Space, class T>
void measure_atomic_add(Bench& bench, const char* type) {
  constexpr int bins = 4096;
  const int count = std::min(bench.get_item_count(), 1 << 22);  // so that every sum fits every type
  const auto sums = probes::AtomicHeavy<T>{nullptr, bins}.reference(count);
  const Result result(
      bench.get_backend(),
      Array::generate(bench.get_backend(), bins, [&](std::int64_t i) { return sums[i]; }));
  const probes::AtomicHeavy<T> body{result.out.template data<T>(), bins};
  const Kokkos::RangePolicy<Space> range(0, count);
  bench.measure({.probe = "atomic_add", .operations = double(count)}, result,
                {{type, [&] { Kokkos::parallel_for("atomic_add", range, body); },
                  support::concat(count, " additions on ", bins, " addresses")}});
}

template <class Space>
void run_atomic_probes(Bench& bench) {
  if (bench.is_selected("nodal_accumulation")) measure_nodal_accumulation<Space>(bench, false);
  if (bench.is_selected("control")) measure_nodal_accumulation<Space>(bench, true);
  if (!bench.is_selected("atomic_add")) return;
  measure_atomic_add<Space, std::int16_t>(bench, "int16");
  measure_atomic_add<Space, std::int32_t>(bench, "int32");
  measure_atomic_add<Space, std::int64_t>(bench, "int64");
  measure_atomic_add<Space, float>(bench, "float");
  measure_atomic_add<Space, double>(bench, "double");
  measure_atomic_add<Space, Kokkos::complex<double>>(bench, "complex<double>");
}

}  // namespace assay::bench
