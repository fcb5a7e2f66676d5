// Joins the labels that Kokkos's tool callbacks give with the launches that the runtime reports.

#include <assay/inspect/observe.hpp>

#include <atomic>
#include <impl/Kokkos_Profiling.hpp>  // less than half of Kokkos_Core.hpp for a device compiler
#include <mutex>

#include <assay/capture/capture.hpp>
#include <assay/support/error.hpp>
#include <assay/symbols/kernel_name.hpp>

namespace assay::detail {
namespace {

namespace tools = Kokkos::Tools::Experimental;

struct OpenDispatch {
  std::string label;
  bool on_host;
};

std::atomic<bool> observing{false};
tools::EventSet previous_callbacks;  // a loaded tool keeps getting its events
std::mutex launches_mutex;
std::vector<Launch> launches;
thread_local std::vector<OpenDispatch> open_dispatches;

void add_launch(Launch launch) {
  const std::lock_guard lock(launches_mutex);
  launches.push_back(std::move(launch));
}

void on_raw_launch(const capture::RawLaunch& raw) {
  add_launch({.label = open_dispatches.empty() ? "" : open_dispatches.back().label,
              .symbol = raw.symbol,
              .name = symbols::get_kernel_name(raw.symbol),
              .grid = raw.grid,
              .block = raw.block,
              .dynamic_shared_bytes = raw.dynamic_shared_bytes,
              .succeeded = raw.error == nullptr,
              .error = raw.error != nullptr ? raw.error : ""});
}

template <auto Event>
void on_begin(const char* label, std::uint32_t device, std::uint64_t* id) {
  if (const auto previous = previous_callbacks.*Event) previous(label, device, id);
  const auto type = tools::identifier_from_devid(device).type;
  using Type = tools::DeviceType;
  open_dispatches.push_back({label, type != Type::Cuda && type != Type::HIP && type != Type::SYCL});
}

template <auto Event>
void on_end(std::uint64_t id) {
  if (const auto previous = previous_callbacks.*Event) previous(id);
  if (open_dispatches.empty()) return;  // it began, on another thread, before the observation
  const auto& [label, on_host] = open_dispatches.back();
  if (on_host) add_launch({.label = label, .name = "host dispatch", .succeeded = true});
  open_dispatches.pop_back();
}

class ObservationScope {
 public:
  ObservationScope() {
    if (observing.exchange(true)) throw Error("observe cannot run inside another observe");
    launches.clear();
    open_dispatches.clear();
    try {
      capture::start(on_raw_launch);
    } catch (...) {
      observing = false;
      throw;
    }
    using Events = tools::EventSet;
    auto callbacks = previous_callbacks = tools::get_callbacks();
    callbacks.begin_parallel_for = on_begin<&Events::begin_parallel_for>;
    callbacks.begin_parallel_reduce = on_begin<&Events::begin_parallel_reduce>;
    callbacks.begin_parallel_scan = on_begin<&Events::begin_parallel_scan>;
    callbacks.end_parallel_for = on_end<&Events::end_parallel_for>;
    callbacks.end_parallel_reduce = on_end<&Events::end_parallel_reduce>;
    callbacks.end_parallel_scan = on_end<&Events::end_parallel_scan>;
    tools::set_callbacks(callbacks);
  }
  ObservationScope(const ObservationScope&) = delete;
  ObservationScope& operator=(const ObservationScope&) = delete;
  ~ObservationScope() {
    tools::set_callbacks(previous_callbacks);
    capture::stop();
    observing = false;
  }
};

}  // namespace

Observation observe(Action code) {
  const ObservationScope scope;
  code();
  Kokkos::fence("assay::observe");
  const std::lock_guard lock(launches_mutex);
  return {std::move(launches)};
}

}  // namespace assay::detail
