#pragma once

#include <assay/capture/capture.hpp>

namespace assay::trace {

/// The metrics of a kernel and the limits of its device. A limit that the runtime does not report
/// is empty.
struct KernelDescription {
  Kernel kernel;
  Count max_block_size;  ///< the device's
  std::optional<Extents> max_block;
  std::optional<Extents> max_grid;
  Count max_dynamic_shared_bytes;  ///< the kernel's
  Count register_block_size;       ///< the largest block whose registers fit
};

/// Receives the device time of a launch, on any thread. Only `correlation_id` is set, and for a
/// graph node the symbol, grid and block.
using TimeSink = void (*)(const capture::RawLaunch&, std::uint64_t nanoseconds);

/// The interface of one device backend's shared library, which is loaded only if the program has
/// loaded that vendor's runtime.
struct Module {
  void (*start)(capture::Sink);  ///< throws if it cannot capture
  /// Queries the runtime. Slow, and valid only during a call to the sink.
  KernelDescription (*describe)(const capture::RawLaunch&);
  void (*start_timing)(TimeSink) = nullptr;  ///< null if it cannot time; throws
  void (*flush_times)() = nullptr;
  void (*stop)() = capture::stop;
};

extern "C" [[gnu::visibility("default")]] const Module assay_trace_module;

}  // namespace assay::trace
