// Compiled for each GPU and never run. probes.toml has the expected metrics.

#include <Kokkos_Core.hpp>

#include <assay/probes/atomic_heavy.hpp>
#include <assay/probes/local_array.hpp>
#include <assay/probes/register_pressure.hpp>
#include <assay/probes/sized_functor.hpp>
#include <assay/probes/team_scratch.hpp>
#include <assay/probes/trivial.hpp>

namespace {
struct Stencil {
  struct Interior {};
  double* out;
  KOKKOS_FUNCTION void operator()(Interior, int i, int j, int k) const { out[i] = j + k; }
};
}  // namespace

void launch_probes(double* out) {
  using namespace assay::probes;
  const auto launch = [](const auto&... probes) { (Kokkos::parallel_for(1, probes), ...); };
  launch(Trivial{}, LocalArray{}, Spiller{}, SizedFunctor<40000>(nullptr, 0));
  launch(AtomicHeavy<int>{}, AtomicHeavy<double>{}, AtomicHeavy<Kokkos::complex<float>>{},
         AtomicHeavy<Kokkos::complex<double>>{});
  Kokkos::parallel_for(Kokkos::TeamPolicy<>(1, 1), TeamScratch{});
  Kokkos::parallel_for(
      Kokkos::MDRangePolicy<Kokkos::Rank<3>, Stencil::Interior>({0, 0, 0}, {1, 1, 1}),
      Stencil{out});
  double sum = 0;
  Kokkos::parallel_reduce(1, KOKKOS_LAMBDA(int i, double& partial) { partial += out[i]; }, sum);
}
