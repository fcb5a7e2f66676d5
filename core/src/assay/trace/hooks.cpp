// The functions that Kokkos looks up in a tool library.

#include <pthread.h>

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <utility>

#include <assay/support/environment.hpp>
#include <assay/trace/backends.hpp>
#include <assay/trace/dispatches.hpp>
#include <assay/trace/recorder.hpp>
#include <assay/trace/settings.hpp>

namespace assay::trace {
namespace {

// As in Kokkos_Profiling_C_Interface.h, where padding keeps their size the same in all versions.
struct ToolSettings {
  bool requires_global_fencing;
};
struct ToolActions {
  void (*fence)(std::uint32_t device_id);
  std::array<void*, 31> padding;
};

struct ThreadState {
  RegionStack regions;
  DispatchStack dispatches;
};

constinit thread_local ThreadState this_thread;
std::atomic<Recorder*>
    process_recorder;  // never destroyed: launches may come while the process exits
std::once_flag started;
void (*kokkos_fence)(std::uint32_t) = nullptr;

Recorder& get_recorder() {
  if (auto* const existing = process_recorder.load()) return *existing;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  if (process_recorder == nullptr) process_recorder = new Recorder;
  return *process_recorder;
}

std::uint64_t get_nanoseconds() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

template <std::size_t Index>
void on_launch(const capture::RawLaunch& launch) {
  const auto& backend = backends[Index];
  auto& [regions, dispatches] = this_thread;
  Event event{{}, regions.path(), {}, backend.name, launch.error == nullptr, launch};
  if (auto* const dispatch = dispatches.get_innermost(); dispatch != nullptr && !launch.in_graph) {
    dispatch->launched = true;
    event.label = dispatch->label.view();
    event.pattern = dispatch->pattern;
  }
  get_recorder().count_event(event, backend.module, backend.timed && launch.error == nullptr);
}

void on_device_time(const capture::RawLaunch& launch, std::uint64_t nanoseconds) {
  get_recorder().add_device_time(launch, nanoseconds);
}

/// A launcher or a script may hide the exit status of a process, so each records its own.
void record_exit_status(int status, void* /*argument*/) {
  if (auto* const existing = process_recorder.load()) existing->set_exit_status(status);
}

template <std::size_t... Index>
void start_tracing(std::index_sequence<Index...>) {
  get_recorder();
  pthread_atfork(nullptr, nullptr,
                 [] { process_recorder = nullptr; });  // a child gets its own file
  on_exit(record_exit_status, nullptr);
  const auto time = support::get_environment_variable(time_variable);
  const TimeSink time_sink = time.empty() || time == "0" ? nullptr : on_device_time;
  (backends[Index].start(on_launch<Index>, time_sink), ...);
}

const Backend& use_backend(std::uint32_t device_id) {
  const auto& backend = get_backend(device_id);
  if (backend.problem != nullptr) get_recorder().report_problem(backend.problem);
  return backend;
}

// A host dispatch is counted at once, so that one that crashes is in the report.
void begin_dispatch(std::string_view pattern, const char* label, std::uint32_t device_id,
                    std::uint64_t& id) {
  const auto& backend = use_backend(device_id);
  auto& [regions, dispatches] = this_thread;
  auto& dispatch = dispatches.open(id);
  dispatch.label.truncate(0);
  dispatch.label.append(label);
  dispatch.pattern = pattern;
  dispatch.backend = backend.name;
  dispatch.on_host = backend.on_host;
  dispatch.launched = false;
  if (!backend.on_host) return;
  dispatch.host_row = get_recorder().count_event(
      {dispatch.label.view(), regions.path(), pattern, backend.name, true});
  dispatch.start_nanoseconds = get_nanoseconds();
}

void end_dispatch(std::uint64_t id) {
  auto& [regions, dispatches] = this_thread;
  const auto* const dispatch = dispatches.close(id);
  if (dispatch == nullptr) return;
  if (dispatch->on_host && dispatch->host_row != nullptr) {
    get_recorder().add_host_time(*dispatch->host_row,
                                 get_nanoseconds() - dispatch->start_nanoseconds);
  } else if (!dispatch->on_host && !dispatch->launched) {
    get_recorder().count_event(
        {dispatch->label.view(), regions.path(), dispatch->pattern, dispatch->backend});
  }
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

void kokkosp_init_library(int, std::uint64_t, std::uint32_t, void*) {
  std::call_once(started, [] { start_tracing(std::make_index_sequence<backends.size()>()); });
}

void kokkosp_finalize_library() {
  for (const auto& backend : backends) {
    if (backend.timed && kokkos_fence != nullptr) kokkos_fence(0);
    if (backend.timed) backend.module->flush_times();
    if (backend.module != nullptr) backend.module->stop();
  }
  get_recorder().finish();
}

void kokkosp_request_tool_settings(std::uint32_t, ToolSettings* settings) {
  settings->requires_global_fencing = false;
}

void kokkosp_provide_tool_programming_interface(std::uint32_t, ToolActions actions) {
  kokkos_fence = actions.fence;
}

void kokkosp_declare_metadata(const char* key, const char* value) {
  if (key == std::string_view("Kokkos Version"))
    get_recorder().set_property("kokkos.version", value);
}

void kokkosp_begin_parallel_for(const char* label, std::uint32_t device_id, std::uint64_t* id) {
  begin_dispatch("parallel_for", label, device_id, *id);
}
void kokkosp_begin_parallel_reduce(const char* label, std::uint32_t device_id, std::uint64_t* id) {
  begin_dispatch("parallel_reduce", label, device_id, *id);
}
void kokkosp_begin_parallel_scan(const char* label, std::uint32_t device_id, std::uint64_t* id) {
  begin_dispatch("parallel_scan", label, device_id, *id);
}
void kokkosp_end_parallel_for(std::uint64_t id) { end_dispatch(id); }
void kokkosp_end_parallel_reduce(std::uint64_t id) { end_dispatch(id); }
void kokkosp_end_parallel_scan(std::uint64_t id) { end_dispatch(id); }

// A program that launches only graphs announces no dispatch, but it does fence.
void kokkosp_begin_fence(const char*, std::uint32_t device_id, std::uint64_t*) {
  use_backend(device_id);
}

void kokkosp_push_profile_region(const char* name) { this_thread.regions.push(name); }
void kokkosp_pop_profile_region() { this_thread.regions.pop(); }
}
#pragma GCC visibility pop

}  // namespace assay::trace
