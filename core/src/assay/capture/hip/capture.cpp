// Captures HIP launches by interposing hipLaunchKernel, which every <<<>>> becomes. ROCm's own
// tracing interfaces differ between releases and must be set up before the runtime starts.

#include <assay/capture/capture.hpp>

#include <atomic>

#include <assay/capture/hip/interface.hpp>

namespace assay::capture {
namespace {
std::atomic<Sink> active_sink{nullptr};
}  // namespace

void start(Sink sink) { active_sink = sink; }
void stop() { active_sink = nullptr; }

int hip::launch_kernel(void* function, Dim3 grid, Dim3 block, void** arguments,
                       std::size_t shared_bytes, void* stream) {
  static auto* const original =
      find_library_function<decltype(launch_kernel)>(library, "hipLaunchKernel");
  static auto* const get_symbol =
      find_library_function<const char*(void*, void*)>(library, "hipKernelNameRefByPtr");
  const int result = original(function, grid, block, arguments, shared_bytes, stream);
  if (const auto sink = active_sink.load()) {
    // Without a device, hipKernelNameRefByPtr crashes.
    const char* symbol = result == error_no_device ? nullptr : get_symbol(function, stream);
    sink({.symbol = symbol != nullptr ? symbol : "",
          .grid = Extents{grid.x, grid.y, grid.z},
          .block = Extents{block.x, block.y, block.z},
          .dynamic_shared_bytes = shared_bytes,
          .error = get_error_name(result),
          .kernel = function,
          .queue = stream});
  }
  return result;
}

}  // namespace assay::capture
