#pragma once

// Probes that pass once over long arrays.

#include <assay/probes/triad.hpp>
#include <assay/tuning/sweep.hpp>

#include "native.hpp"
#include "views.hpp"

namespace assay::bench {

struct Copy {
  const double* in;
  double* out;

  KOKKOS_FUNCTION void operator()(int i) const { out[i] = in[i]; }
};

struct Sum {
  const double* in;

  KOKKOS_FUNCTION void operator()(int i, double& sum) const { sum += in[i]; }
};

struct PrefixSums {
  const double* in;
  double* out;

  KOKKOS_FUNCTION void operator()(int i, double& sum, bool is_final) const {
    sum += in[i];
    if (is_final) out[i] = sum;
  }
};

template <class Space>
void measure_copy(Bench& bench, const Array& b) {
  const int n = bench.get_item_count();
  const Result result(bench.get_backend(),
                      Array::generate(bench.get_backend(), n, probes::get_triad_b));
  const View<double*, Space> from(b.data(), n), to(result.out.data(), n);
  const Copy body{b.data(), result.out.data()};
  const Kokkos::RangePolicy<Space> range(0, n);
  bench.measure({"copy", "", 16.0 * n}, result,
                {{"deep_copy", [&] { Kokkos::deep_copy(Space(), to, from); }},
                 {"kokkos", [&] { Kokkos::parallel_for("copy", range, body); }},
                 {"native", make_native_range<Space>(n, body)}});
}

template <class Space>
void measure_triad(Bench& bench, const Array& b) {
  using Vector = View<double*, Space>;
  using Range = Kokkos::RangePolicy<Space>;
  using Body = probes::Triad<Vector>;
  // On CUDA and HIP, only a launch bound changes a range's block.
  using Target = std::conditional_t<
      Adapter<Space>::has_blocks && !tuning::is_sycl<Space>,
      tuning::TargetFor<Range, Body, Kokkos::LaunchBounds<64>, Kokkos::LaunchBounds<256>>,
      tuning::TargetFor<Range, Body>>;
  const int n = bench.get_item_count();
  const auto c = Array::generate(bench.get_backend(), n, probes::get_triad_c);
  const Result result(bench.get_backend(),
                      Array::generate(bench.get_backend(), n, probes::compute_triad_reference));
  Target target(Range(0, n),
                Body{Vector(result.out.data(), n), Vector(b.data(), n), Vector(c.data(), n)});
  const probes::Triad<double*> plain{result.out.data(), b.data(), c.data()};
  bench.measure_advised({"triad", "", 24.0 * n}, result, target,
                        make_native_range<Space>(n, plain));
}

template <class Space>
void measure_reduce(Bench& bench, const Array& b) {
  const int n = bench.get_item_count();
  const auto total = [n](std::int64_t) { return probes::compute_triad_b_sum(n); };
  const Result result(bench.get_backend(), Array::generate(bench.get_backend(), 1, total));
  const View<double, Space> sum(result.out.data());
  const Kokkos::RangePolicy<Space> range(0, n);
  bench.measure(
      {"reduce", "", 8.0 * n}, result,
      {{"kokkos", [&] { Kokkos::parallel_reduce("reduce", range, Sum{b.data()}, sum); }}});
}

template <class Space>
void measure_scan(Bench& bench, const Array& b) {
  const int n = bench.get_item_count();
  const auto prefix = [](std::int64_t i) { return probes::compute_triad_b_sum(i + 1); };
  const Result result(bench.get_backend(), Array::generate(bench.get_backend(), n, prefix));
  const PrefixSums body{b.data(), result.out.data()};
  const Kokkos::RangePolicy<Space> range(0, n);
  bench.measure({"scan", "", 16.0 * n}, result,
                {{"kokkos", [&] { Kokkos::parallel_scan("scan", range, body); }}});
}

/// The copy always runs, because the others' bandwidth is a share of its own.
template <class Space>
void run_stream_probes(Bench& bench) {
  const auto b = Array::generate(bench.get_backend(), bench.get_item_count(), probes::get_triad_b);
  measure_copy<Space>(bench, b);
  if (bench.is_selected("triad")) measure_triad<Space>(bench, b);
  if (bench.is_selected("reduce")) measure_reduce<Space>(bench, b);
  if (bench.is_selected("scan")) measure_scan<Space>(bench, b);
}

}  // namespace assay::bench
