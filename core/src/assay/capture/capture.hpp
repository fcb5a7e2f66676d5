#pragma once

#include <assay/model/launch.hpp>

/// Intercepts kernel launches in the vendor's runtime. Each backend directory implements `start`
/// and `stop`; none uses Kokkos.
namespace assay::capture {

/// A launch as the runtime reports it. The strings are valid only during the call to the sink.
struct RawLaunch {
  const char* symbol = "";
  std::optional<Extents> grid;
  std::optional<Extents> block;
  Count dynamic_shared_bytes;
  const char* error = nullptr;       ///< null if the launch succeeded
  void* kernel = nullptr;            ///< the runtime's handle
  void* queue = nullptr;             ///< the CUDA context, HIP stream or SYCL queue
  bool in_graph = false;             ///< a node of a graph that was launched
  std::uint64_t correlation_id = 0;  ///< from CUPTI; the nodes of a graph share one
};

/// Called on the launching thread, just after each launch call returns.
using Sink = void (*)(const RawLaunch&);

/// Passes each subsequent launch to `sink`, until `stop`. Throws Error if launches cannot be
/// captured.
void start(Sink sink);
void stop();

}  // namespace assay::capture
