#include <assay/trace/module.hpp>

#include <assay/capture/hip/interface.hpp>
#include <assay/capture/interpose/interpose.hpp>

namespace assay::trace {
namespace {

namespace hip = capture::hip;

capture::Sink graph_sink = nullptr;

// Reports the whole graph as one launch of an unknown kernel.
int launch_graph(void* graph, void* stream) {
  static auto* const original =
      capture::find_library_function<decltype(launch_graph)>(hip::library, "hipGraphLaunch");
  const int result = original(graph, stream);
  graph_sink({.error = hip::get_error_name(result), .in_graph = true});
  return result;
}

void start(capture::Sink sink) {
  capture::start(sink);
  capture::interpose_required("hipLaunchKernel", hip::launch_kernel);
  graph_sink = sink;
  capture::interpose("hipGraphLaunch", launch_graph);
}

KernelDescription describe(const capture::RawLaunch& launch) {
  static auto* const get_attributes =
      capture::find_library_function<int(hip::FunctionAttributes*, const void*)>(
          hip::library, "hipFuncGetAttributes");
  // In HIP 5 and 6 every call resets the last error, which the program may not have read yet.
  hip::FunctionAttributes attributes{};
  if (launch.error != nullptr || get_attributes(&attributes, launch.kernel) != 0) return {};
  return {.kernel = {.registers = attributes.registers,
                     .private_bytes = attributes.private_bytes,
                     .static_shared_bytes = attributes.static_shared_bytes,
                     .max_block_size = attributes.max_block_size}};
}

}  // namespace

const Module assay_trace_module{start, describe};

}  // namespace assay::trace
