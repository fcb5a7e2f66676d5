#pragma once

#include "native.hpp"
#include "views.hpp"

namespace assay::bench {

/// Each launch adds to a counter of its own, so that the order of the launches does not matter.
struct Tick {
  int* counter;

  KOKKOS_FUNCTION void operator()(int /*index*/) const { *counter += 1; }
};

/// Launches of one index: queued behind each other, or each waited for.
template <class Space>
void measure_launch_latency(Bench& bench, bool fenced) {
  constexpr int launches = 200;
  const Result result(bench.get_backend(), Array::generate(bench.get_backend(), launches,
                                                           [](std::int64_t) { return 1; }));
  const Space space;
  const Kokkos::RangePolicy<Space> one(space, 0, 1);
  const std::string label = "tick";
  const auto run = [&] {
    for (int launch = 0; launch < launches; ++launch) {
      Kokkos::parallel_for(label, one, Tick{result.out.template data<int>() + launch});
      if (fenced) space.fence(label);
    }
  };
  bench.measure({"launch_latency", fenced ? "fenced" : "queued", 0, launches}, result,
                {{"kokkos", run}});
}

}  // namespace assay::bench
