// Captures SYCL launches by interposing two calls that libsycl makes to oneAPI's Unified
// Runtime. XPTI, the official way, must be set up through the environment before the runtime
// starts.

#include <assay/capture/capture.hpp>

#include <atomic>
#include <cstddef>
#include <string>
#include <utility>

#include <assay/capture/sycl/interface.hpp>

namespace assay::capture {
namespace {

constexpr int kernel_info_function_name = 0;

std::atomic<Sink> active_sink{nullptr};
thread_local std::int64_t local_bytes = 0;  // of the arguments set since the last launch

}  // namespace

void start(Sink sink) { active_sink = sink; }
void stop() { active_sink = nullptr; }

std::string ur::get_kernel_symbol(Argument kernel) {
  static auto* const get_info =
      find_function<int(Argument, int, std::size_t, void*, std::size_t*)>("urKernelGetInfo");
  std::size_t size = 0;
  get_info(kernel, kernel_info_function_name, 0, nullptr, &size);
  std::string symbol(size, '\0');
  get_info(kernel, kernel_info_function_name, size, symbol.data(), nullptr);
  return symbol;
}

// libsycl has already reversed the dimensions: here the first is the fastest.
RawLaunch ur::collect_launch(Argument kernel, unsigned rank, const std::size_t* global,
                             const std::size_t* local) {
  RawLaunch launch{.dynamic_shared_bytes = std::exchange(local_bytes, 0), .kernel = kernel};
  if (local == nullptr || local[0] == 0)
    return launch;  // the driver chooses the size and does not report it
  launch.grid = launch.block = Extents{1, 1, 1};
  for (unsigned d = 0; d < rank; ++d) {
    (*launch.block)[d] = local[d];
    (*launch.grid)[d] = local[d] != 0 ? global[d] / local[d] : 0;
  }
  return launch;
}

void ur::deliver_launch(RawLaunch launch, const std::string& symbol, Argument queue, int result) {
  const auto sink = active_sink.load();
  if (sink == nullptr) return;
  const std::string error = result == 0    ? ""
                            : result == 15 ? "UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE"
                            : result == 25 ? "UR_RESULT_ERROR_INVALID_WORK_ITEM_SIZE"
                            : result == 40 ? "UR_RESULT_ERROR_OUT_OF_RESOURCES"
                                           : "Unified Runtime error " + std::to_string(result);
  launch.symbol = symbol.c_str();
  launch.error = result == 0 ? nullptr : error.c_str();
  launch.queue = queue;
  sink(launch);
}

int ur::set_local_argument(Argument kernel, unsigned index, std::size_t bytes, Argument options) {
  static auto* const original = find_function<decltype(set_local_argument)>("urKernelSetArgLocal");
  local_bytes += bytes;
  return original(kernel, index, bytes, options);
}

int ur::launch_kernel(Argument queue, Argument kernel, unsigned rank, Argument offset,
                      const std::size_t* global, const std::size_t* local, Argument a, Argument b,
                      Argument c, Argument d, Argument e) {
  static auto* const original = find_function<decltype(launch_kernel)>("urEnqueueKernelLaunch");
  const int result = original(queue, kernel, rank, offset, global, local, a, b, c, d, e);
  const auto launch = collect_launch(kernel, rank, global, local);
  if (active_sink != nullptr) deliver_launch(launch, get_kernel_symbol(kernel), queue, result);
  return result;
}

}  // namespace assay::capture
