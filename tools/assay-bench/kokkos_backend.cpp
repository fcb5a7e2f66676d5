// The one source that a device compiler sees: every probe, for each of Kokkos's backends.

#include <sched.h>
#ifdef _OPENMP
#include <omp.h>
#endif

#include <cctype>

#include <assay/support/error.hpp>

#include "atomic_probes.hpp"
#include "grid_probes.hpp"
#include "latency_probe.hpp"
#include "stream_probes.hpp"

namespace assay::bench {

struct ClearWords {
  std::uint32_t* words;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const { words[i] = 0; }
};

struct CountEqual {
  const std::uint32_t* a;
  const std::uint32_t* b;

  KOKKOS_FUNCTION void operator()(std::int64_t i, std::int64_t& count) const {
    count += a[i] == b[i];
  }
};

namespace {

template <class Space>
class KokkosBackend final : public Backend {
 public:
  Device device() const override { return Adapter<Space>::device(Space()); }

  std::shared_ptr<void> allocate(std::size_t bytes) const override {
    std::shared_ptr<void> data(Kokkos::kokkos_malloc<Memory>("assay-bench", bytes),
                               Kokkos::kokkos_free<Memory>);
    clear(data.get(), std::int64_t(bytes / 4));
    return data;
  }

  void upload(void* to, const void* from_host, std::size_t bytes) const override {
    using Unmanaged = Kokkos::MemoryTraits<Kokkos::Unmanaged>;
    Kokkos::deep_copy(Kokkos::View<char*, Memory, Unmanaged>(static_cast<char*>(to), bytes),
                      Kokkos::View<const char*, Kokkos::HostSpace, Unmanaged>(
                          static_cast<const char*>(from_host), bytes));
  }

  void clear(void* data, std::int64_t words) const override {
    Kokkos::parallel_for("clear", Words(0, words), ClearWords{static_cast<std::uint32_t*>(data)});
    fence();
  }

  std::int64_t count_equal(const void* a, const void* b, std::int64_t words) const override {
    const CountEqual body{static_cast<const std::uint32_t*>(a),
                          static_cast<const std::uint32_t*>(b)};
    std::int64_t count = 0;
    Kokkos::parallel_reduce("compare", Words(0, words), body, count);
    return count;
  }

  void fence() const override { Space().fence("assay-bench"); }
  std::string take_error() const override { return Adapter<Space>::take_error(Space()); }

  void run_probes(Bench& bench) const override {
    // First, because a sweep observes launches, and a tool that was attached may slow later ones.
    if (bench.is_selected("launch_latency")) {
      measure_launch_latency<Space>(bench, /*fenced=*/false);
      measure_launch_latency<Space>(bench, /*fenced=*/true);
    }
    run_stream_probes<Space>(bench);
    run_grid_probes<Space>(bench);
    run_atomic_probes<Space>(bench);
  }

 private:
  using Memory = typename Space::memory_space;
  using Words = Kokkos::RangePolicy<Space, Kokkos::IndexType<std::int64_t>>;
};

struct BackendFactory {
  std::string name;
  std::unique_ptr<Backend> (*make)();
};

template <class Space>
std::unique_ptr<Backend> make() {
  return std::make_unique<KokkosBackend<Space>>();
}

template <class Space>
void add_factory(std::vector<BackendFactory>& factories) {
  std::string name = Space::name();
  for (auto& c : name) c = char(std::tolower(c));
  const auto is_known = [&](const BackendFactory& factory) { return factory.name == name; };
  if (std::none_of(factories.begin(), factories.end(), is_known))
    factories.push_back({name, make<Space>});
}

/// A Kokkos has at most one device backend and one parallel host backend.
std::vector<BackendFactory> list_factories() {
  std::vector<BackendFactory> list;
  add_factory<Kokkos::DefaultExecutionSpace>(list);
#ifndef ASSAY_BENCH_DEFAULT_BACKEND_ONLY
  add_factory<Kokkos::DefaultHostExecutionSpace>(list);
#ifdef KOKKOS_ENABLE_SERIAL
  add_factory<Kokkos::Serial>(list);
#endif
#endif
  return list;
}

}  // namespace

std::vector<std::string> list_backend_names() {
  std::vector<std::string> names;
  for (const auto& factory : list_factories()) names.push_back(factory.name);
  return names;
}

int get_host_thread_count() {
#if defined(KOKKOS_ENABLE_OPENMP) && defined(_OPENMP)
  return omp_get_max_threads();  // OMP_PROC_BIND may already have bound this thread to one core
#else
  cpu_set_t cores{};
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
#endif
}

std::unique_ptr<Backend> make_backend(const std::string& name) {
  for (const auto& factory : list_factories()) {
    if (factory.name == name) return factory.make();
  }
  throw Error("this Kokkos has no backend " + name);
}

}  // namespace assay::bench
