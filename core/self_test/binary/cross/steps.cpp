// Compiled twice. With NEWER, a spilling lambda goes above the others and a probe gets a bound.

#include <Kokkos_Core.hpp>

#include <assay/probes/register_pressure.hpp>

#ifdef NEWER
using Bounds = Kokkos::LaunchBounds<1024, 1>;
#else
using Bounds = Kokkos::LaunchBounds<>;
#endif

void step(double* out) {
#ifdef NEWER
  const assay::probes::Spiller spiller{out};
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { spiller(i); });
#endif
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { out[i] = 1; });
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { out[i] /= out[i + 1]; });
  Kokkos::parallel_for(Kokkos::RangePolicy<Bounds>(0, 1), assay::probes::RegisterPressure<40>{out});
}
