// An ordinary Kokkos program that knows nothing of Assay's tools. Each argument names an action.

#include <Kokkos_Core.hpp>
#include <Kokkos_Graph.hpp>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <thread>
#include <vector>

#include <assay/probes/register_pressure.hpp>

namespace fixture {

using Space = Kokkos::DefaultExecutionSpace;
using Range = Kokkos::RangePolicy<Space>;
using Values = Kokkos::View<double*>;

struct Fill {
  double* values;
  KOKKOS_FUNCTION void operator()(int i) const { values[i] = 1; }
  KOKKOS_FUNCTION void operator()(int i, int j) const { values[128 * i + j] = 1; }
};

struct Sum {
  const double* values;
  KOKKOS_FUNCTION void operator()(int i, double& sum, bool = false) const { sum += values[i]; }
};

struct Heavy {
  assay::probes::RegisterPressure<80> pressure;
  KOKKOS_FUNCTION void operator()(int i, int j, int k) const { pressure((i * 64 + j) * 64 + k); }
};

void fill(const std::string& label, const Values& values, int count = 1000) {
  Kokkos::parallel_for(label, Range(0, count), Fill{values.data()});
}

void work(const Values& values) {
  fill("fill", values);
  Kokkos::Profiling::pushRegion("solve");
  for (int step = 0; step < 3; ++step) {
    Kokkos::Profiling::pushRegion("step");
    fill("fill", values);
    Kokkos::Profiling::popRegion();
  }
  double sum = 0;
  Kokkos::parallel_reduce("sum", Range(0, 1000), Sum{values.data()}, sum);
  Kokkos::Profiling::popRegion();
  Kokkos::parallel_scan("prefix", Range(0, 1000), Sum{values.data()}, sum);
  std::printf("sum %g\n", sum);
  std::fflush(stdout);
}

void spill(const Values& values) {
  Kokkos::parallel_for("spill", Range(0, 1000), assay::probes::Spiller{values.data()});
}

// Kokkos 4.7.01 skips both on CUDA, and says nothing.
void skipped(const Values& values) {
  using Bounded = Kokkos::MDRangePolicy<Kokkos::Rank<2>, Kokkos::LaunchBounds<32>>;
  Kokkos::parallel_for("bounded", Bounded({0, 0}, {128, 128}, {64, 4}), Fill{values.data()});
  using Cube = Kokkos::MDRangePolicy<Kokkos::Rank<3>>;
  Kokkos::parallel_for("heavy", Cube({0, 0, 0}, {64, 64, 64}, {32, 4, 4}), Heavy{{values.data()}});
}

void threads(const Values& values) {
  std::vector<std::jthread> workers;
  auto* part = values.data();
  for (const auto& instance : Kokkos::Experimental::partition_space(Space(), std::vector{1, 1})) {
    workers.emplace_back([instance, part] {
      Kokkos::Profiling::pushRegion("worker");
      for (int i = 0; i < 5000; ++i)
        Kokkos::parallel_for("part", Range(instance, 0, 8), Fill{part});
      instance.fence();
    });
    part += 8;
  }
}

void graph(const Values& values) {
  auto two_nodes = Kokkos::Experimental::create_graph([&](const auto& root) {
    root.then_parallel_for("first", Range(0, 1000), Fill{values.data()})
        .then_parallel_for("second", Range(0, 100'000), Fill{values.data()});
  });
  for (int i = 0; i < 5; ++i) two_nodes.submit();
  Kokkos::fence();
}

void labels(const Values& values) {
  for (int i = 0; i < 20'100; ++i) fill("label " + std::to_string(i), values, 1);
}

void dispatch_forever(const Values& values) {
  for (int i = 0;; ++i) fill("endless " + std::to_string(i % 10'000), values, 1);
}

}  // namespace fixture

int main(int argc, char** argv) {
  using namespace fixture;
  // Runs after Kokkos::finalize, and before the handlers of `exit`.
  struct LateExit {
    std::string action;
    ~LateExit() {
      if (action == "late-kill") std::raise(SIGKILL);
      if (action == "late-exit") std::_Exit(0);
    }
  } late_exit;
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const Values values(Kokkos::view_alloc("values", Kokkos::WithoutInitializing), 64 * 64 * 64);
  const std::map<std::string, void (*)(const Values&)> actions{
      {"work", work},   {"spill", spill},   {"skipped", skipped},         {"threads", threads},
      {"graph", graph}, {"labels", labels}, {"endless", dispatch_forever}};
  const std::map<std::string, int> signals{
      {"abort", SIGABRT}, {"segv", SIGSEGV}, {"kill", SIGKILL}, {"bus", SIGBUS}};
  for (const std::string& argument : std::vector<std::string>(argv + 1, argv + argc)) {
    if (argument == "fail") return 3;
    if (argument == "exit") std::_Exit(0);
    if (argument.starts_with("late-")) late_exit.action = argument;
    if (argument.starts_with("shell:")) {
      if (std::system(argument.substr(argument.find(':') + 1).c_str()) != 0) return 4;
      continue;
    }
    if (signals.contains(argument)) std::raise(signals.at(argument));
    actions.contains(argument) ? actions.at(argument)(values) : fill(argument, values);
  }
}
