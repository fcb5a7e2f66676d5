// Captures CUDA launches with CUPTI's callback API, which uses no hardware counters.

#include <assay/capture/capture.hpp>

#include <cupti.h>

#include <atomic>
#include <string>

#include <assay/capture/cuda/graphs.hpp>
#include <assay/support/error.hpp>

namespace assay::capture {
namespace {

CUpti_SubscriberHandle subscriber = nullptr;
Sink active_sink = nullptr;
GraphKernels& graphs = *new GraphKernels;  // the driver may call back while the process exits
std::atomic<bool> streams_were_captured{false};

CUresult get_result(const CUpti_CallbackData& call) {
  return *static_cast<const CUresult*>(call.functionReturnValue);
}

template <class Parameters>
const Parameters& get_parameters(const CUpti_CallbackData& call) {
  return *static_cast<const Parameters*>(call.functionParams);
}

/// Whether `stream` is in capture mode, in which `call` adds a graph node and launches nothing.
bool is_stream_capturing(const CUpti_CallbackData& call, CUstream stream) {
  if (!streams_were_captured || get_result(call) != CUDA_SUCCESS) return false;
  const bool per_thread = std::string_view(call.functionName).ends_with("_ptsz");
  auto status = CU_STREAM_CAPTURE_STATUS_NONE;
  cuStreamIsCapturing(stream == nullptr && per_thread ? CU_STREAM_PER_THREAD : stream, &status);
  return status == CU_STREAM_CAPTURE_STATUS_ACTIVE;
}

void deliver_launch(RawLaunch launch, const CUpti_CallbackData& call) {
  const auto result = get_result(call);
  if (result != CUDA_SUCCESS && cuGetErrorName(result, &launch.error) != CUDA_SUCCESS) {
    launch.error = "unknown CUDA error";
  }
  launch.queue = call.context;
  launch.correlation_id = call.correlationId;
  active_sink(launch);
}

template <class Shape>
void deliver_kernel(const Shape& shape, CUfunction function, const CUpti_CallbackData& call) {
  if (is_stream_capturing(call, shape.hStream)) return;
  auto launch = make_launch(shape, function);
  if (call.symbolName != nullptr) launch.symbol = call.symbolName;
  deliver_launch(launch, call);
}

template <class Parameters>
void on_launch(const CUpti_CallbackData& call) {
  const auto& parameters = get_parameters<Parameters>(call);
  deliver_kernel(parameters, parameters.f, call);
}

void on_launch_with_config(const CUpti_CallbackData& call) {
  const auto& parameters = get_parameters<cuLaunchKernelEx_params>(call);
  if (parameters.config != nullptr) deliver_kernel(*parameters.config, parameters.f, call);
}

void on_graph_launch(const CUpti_CallbackData& call) {
  const auto& parameters = get_parameters<cuGraphLaunch_params>(call);
  if (is_stream_capturing(call, parameters.hStream)) return;
  const auto kernels = graphs.find(parameters.hGraph);
  if (!kernels) return deliver_launch({.in_graph = true}, call);
  for (auto launch : *kernels) {
    launch.in_graph = true;
    deliver_launch(launch, call);
  }
}

template <class Parameters>
void on_instantiate(const CUpti_CallbackData& call) {
  const auto& parameters = get_parameters<Parameters>(call);
  if (get_result(call) == CUDA_SUCCESS) graphs.insert(*parameters.phGraphExec, parameters.hGraph);
}

void on_graph_update(const CUpti_CallbackData& call) {
  const auto& parameters = get_parameters<cuGraphExecUpdate_v2_params>(call);
  if (get_result(call) == CUDA_SUCCESS) graphs.insert(parameters.hGraphExec, parameters.hGraph);
}

void on_graph_destroy(const CUpti_CallbackData& call) {
  graphs.erase(get_parameters<cuGraphExecDestroy_params>(call).hGraphExec);
}

void on_begin_capture(const CUpti_CallbackData& /*call*/) { streams_were_captured = true; }

struct Handler {
  CUpti_CallbackId id;
  void (*on_return)(const CUpti_CallbackData&);
};

// A per-thread-stream variant has the same parameters as its plain call.
#define ASSAY_ON(call, handler) \
  Handler { CUPTI_DRIVER_TRACE_CBID_##call, handler }
#define ASSAY_ON_BOTH(call, handler) ASSAY_ON(call, handler), ASSAY_ON(call##_ptsz, handler)
constexpr std::array handlers{
    ASSAY_ON_BOTH(cuLaunchKernel, on_launch<cuLaunchKernel_params>),
    ASSAY_ON_BOTH(cuLaunchKernelEx, on_launch_with_config),
    ASSAY_ON_BOTH(cuLaunchCooperativeKernel, on_launch<cuLaunchCooperativeKernel_params>),
    ASSAY_ON_BOTH(cuGraphLaunch, on_graph_launch),
    ASSAY_ON(cuGraphInstantiate_v2, on_instantiate<cuGraphInstantiate_v2_params>),
    ASSAY_ON(cuGraphInstantiateWithFlags, on_instantiate<cuGraphInstantiateWithFlags_params>),
    ASSAY_ON_BOTH(cuGraphInstantiateWithParams,
                  on_instantiate<cuGraphInstantiateWithParams_params>),
    ASSAY_ON(cuGraphExecUpdate_v2, on_graph_update),
    ASSAY_ON(cuGraphExecDestroy, on_graph_destroy),
#if CUDA_VERSION >= 12030
    ASSAY_ON_BOTH(cuStreamBeginCaptureToGraph, on_begin_capture),
#endif
    ASSAY_ON_BOTH(cuStreamBeginCapture_v2, on_begin_capture)};
#undef ASSAY_ON_BOTH
#undef ASSAY_ON

void CUPTIAPI on_driver_call(void* /*user*/, CUpti_CallbackDomain domain, CUpti_CallbackId id,
                             const void* data) {
  const auto& call = *static_cast<const CUpti_CallbackData*>(data);
  if (domain != CUPTI_CB_DOMAIN_DRIVER_API || call.callbackSite != CUPTI_API_EXIT) return;
  for (const auto& handler : handlers) {
    if (handler.id == id) return handler.on_return(call);
  }
}

void require_success(CUptiResult result) {
  if (result == CUPTI_SUCCESS) return;
  stop();
  const char* name = "unknown error";
  cuptiGetResultString(result, &name);
  throw Error(std::string("cannot capture launches: ") + name +
              ". CUPTI serves one tool at a time; is a profiler running?");
}

}  // namespace

void start(Sink sink) {
  active_sink = sink;
  require_success(cuptiSubscribe(&subscriber, on_driver_call, nullptr));
  for (const auto& handler : handlers) {
    require_success(cuptiEnableCallback(1, subscriber, CUPTI_CB_DOMAIN_DRIVER_API, handler.id));
  }
}

void stop() {
  if (subscriber != nullptr) cuptiUnsubscribe(subscriber);
  subscriber = nullptr;
  graphs.clear();
}

}  // namespace assay::capture
