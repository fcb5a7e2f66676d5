// Usage: assay-launch-loop LAUNCHES ROUNDS
//
// Launches a kernel of ROUNDS dependent multiply-adds again and again. Prints the microseconds for
// each launch, as the median of ten batches, and the peak resident memory in KiB.

#include <sys/resource.h>

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

struct Spin {
  double* out;
  long rounds;

  KOKKOS_FUNCTION void operator()(int i) const {
    double x = i;
    for (long round = 0; round < rounds; ++round) x = x * 0.999 + 1;
    if (x < 0) *out = x;
  }
};

double measure_launch_microseconds(long launches, const Spin& spin) {
  const Kokkos::RangePolicy<> policy(0, 1);
  const std::string label = "spin";
  const Kokkos::Timer timer;
  for (long i = 0; i < launches; ++i) Kokkos::parallel_for(label, policy, spin);
  Kokkos::fence();
  return 1e6 * timer.seconds() / launches;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  if (argc != 3) {
    std::fputs("usage: assay-launch-loop LAUNCHES ROUNDS\n", stderr);
    return 2;
  }
  const Kokkos::View<double> out("out");
  const Spin spin{out.data(), std::stol(argv[2])};
  constexpr int batches = 10;
  const long batch = std::max(std::stol(argv[1]) / batches, 1L);
  measure_launch_microseconds(std::min(batch, 1000L), spin);
  std::vector<double> times(batches);
  for (auto& time : times) time = measure_launch_microseconds(batch, spin);
  std::sort(times.begin(), times.end());
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::printf("launch-loop %.3f %ld\n", times[batches / 2], usage.ru_maxrss);
}
