// Prints the time of a warm call of each inspect function, on Kokkos's default backend.

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>

#include <assay/assay.hpp>

namespace {

using Team = Kokkos::TeamPolicy<>::member_type;

struct Fill {
  Kokkos::View<double*> values;
  KOKKOS_FUNCTION void operator()(int i) const { values(i) = i; }
  KOKKOS_FUNCTION void operator()(int i, int j, int k) const { values(i) = j + k; }
  KOKKOS_FUNCTION void operator()(const Team& team) const { values(team.league_rank()) = 1; }
};

struct Add {
  using value_type = double;
  Kokkos::View<double*> values;
  KOKKOS_FUNCTION void operator()(int i, double& sum, bool /*is_final*/ = false) const {
    sum += values(i);
  }
  KOKKOS_FUNCTION void operator()(int i, int j, int k, double& sum) const {
    sum += values(i + j + k);
  }
  KOKKOS_FUNCTION void operator()(const Team& team, double& sum) const {
    sum += values(team.league_rank());
  }
};

template <class Call>
void print_latency(const Call& call) {
  using Clock = std::chrono::steady_clock;
  constexpr int calls = 2000;
  const auto name = call().kernels.at(0).name;
  std::array<double, 9> batches{};
  for (auto& microseconds : batches) {
    const auto start = Clock::now();
    for (int i = 0; i < calls; ++i) call();
    microseconds = std::chrono::duration<double, std::micro>(Clock::now() - start).count() / calls;
  }
  std::sort(batches.begin(), batches.end());
  std::printf("%7.2f us  %s\n", batches[batches.size() / 2], name.c_str());
}

}  // namespace

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const Kokkos::View<double*> values("values", 1000);
  const Fill fill{values};
  const Add add{values};
  const Kokkos::RangePolicy<> range(0, 1000);
  const Kokkos::MDRangePolicy<Kokkos::Rank<3>> box({0, 0, 0}, {10, 10, 10});
  const Kokkos::TeamPolicy<> teams(1000, Kokkos::AUTO);
  print_latency([&] { return assay::inspect_for(range, fill); });
  print_latency([&] { return assay::inspect_for(box, fill); });
  print_latency([&] { return assay::inspect_for(teams, fill); });
  print_latency([&] { return assay::inspect_reduce(range, add); });
  print_latency([&] { return assay::inspect_reduce(box, add); });
  print_latency([&] { return assay::inspect_reduce(teams, add); });
  print_latency([&] { return assay::inspect_scan(range, add); });
}
