// A CUDA driver and CUPTI with one simulated sm_90 device. It tests the joining of labels, launches
// and times where there is no GPU; it shows nothing about the real driver.

#include <cupti.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "mocks.hpp"

struct CUfunc_st : mock::Kernel {};

namespace {

CUpti_CallbackFunc subscribed = nullptr;
CUpti_BuffersCallbackRequestFunc request_buffer = nullptr;
CUpti_BuffersCallbackCompleteFunc complete_buffer = nullptr;
std::vector<CUpti_ActivityKernel9> records;
std::uint32_t correlation_id = 0;

CUfunction get_handle(const mock::Kernel& kernel) {
  return static_cast<CUfunction>(const_cast<mock::Kernel*>(&kernel));
}

void invoke_callback(CUpti_CallbackId id, const void* parameters, const char* symbol,
                     CUresult result) {
  ++correlation_id;
  for (const auto site : {CUPTI_API_ENTER, CUPTI_API_EXIT}) {
    const CUpti_CallbackData call{site,    "", parameters, &result,       symbol,
                                  nullptr, 0,  nullptr,    correlation_id};
    if (subscribed != nullptr) subscribed(nullptr, CUPTI_CB_DOMAIN_DRIVER_API, id, &call);
  }
}

// Each takes a microsecond for each of its threads.
void run(const mock::Kernel& kernel, int threads, bool in_graph) {
  records.push_back({.kind = CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL,
                     .start = 1,
                     .end = 1 + 1000U * threads,
                     .gridX = 1,
                     .gridY = 1,
                     .gridZ = 1,
                     .blockX = threads,
                     .blockY = 1,
                     .blockZ = 1,
                     .correlationId = correlation_id,
                     .name = kernel.symbol,
                     .graphId = in_graph});
}

template <class Output, class Value>
CUresult store_result(Output* output, Value value) {
  *output = value;
  return CUDA_SUCCESS;
}

struct Node {
  const mock::Kernel* kernel;
  unsigned threads;
};
std::vector<Node> nodes;

}  // namespace

void mock::cuda_launch(const Kernel& kernel, unsigned threads, unsigned blocks) {
  const cuLaunchKernel_params parameters{get_handle(kernel), blocks, 1, 1, threads, 1, 1};
  const bool fits = int(threads) <= kernel.max_threads;
  invoke_callback(CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel, &parameters, kernel.symbol,
                  fits ? CUDA_SUCCESS : CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES);
  if (fits) run(kernel, threads, false);
}

void mock::cuda_graph(const Kernel& kernel, int launches) {
  nodes = {{&kernel, 32}, {&kernel, 64}};
  CUgraphExec executable = nullptr;
  const cuGraphInstantiateWithFlags_params instantiate_parameters{&executable};
  invoke_callback(CUPTI_DRIVER_TRACE_CBID_cuGraphInstantiateWithFlags, &instantiate_parameters,
                  nullptr, CUDA_SUCCESS);
  for (const cuGraphLaunch_params parameters{executable}; launches-- > 0;) {
    invoke_callback(CUPTI_DRIVER_TRACE_CBID_cuGraphLaunch, &parameters, nullptr, CUDA_SUCCESS);
    for (const unsigned threads : {64, 32}) run(kernel, threads, true);
  }
}

// clang-format off
CUresult cuGetErrorName(CUresult, const char** name) { return store_result(name, "CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES"); }
CUresult cuCtxGetDevice(CUdevice* device) { return store_result(device, 0); }
CUresult cuFuncGetName(const char** name, CUfunction function) { return store_result(name, function->symbol); }
CUresult cuKernelGetName(const char**, CUkernel) { return CUDA_ERROR_INVALID_HANDLE; }
CUresult cuKernelGetFunction(CUfunction*, CUkernel) { return CUDA_ERROR_INVALID_HANDLE; }
CUresult cuStreamIsCapturing(CUstream, CUstreamCaptureStatus*) { return CUDA_ERROR_INVALID_HANDLE; }
CUresult cuGraphChildGraphNodeGetGraph(CUgraphNode, CUgraph*) { return CUDA_ERROR_INVALID_HANDLE; }
CUresult cuGraphNodeGetType(CUgraphNode, CUgraphNodeType* type) { return store_result(type, CU_GRAPH_NODE_TYPE_KERNEL); }

CUptiResult cuptiUnsubscribe(CUpti_SubscriberHandle) { return CUPTI_SUCCESS; }
CUptiResult cuptiEnableCallback(uint32_t, CUpti_SubscriberHandle, CUpti_CallbackDomain, CUpti_CallbackId) { return CUPTI_SUCCESS; }
CUptiResult cuptiActivityEnable(CUpti_ActivityKind) { return CUPTI_SUCCESS; }
CUptiResult cuptiActivityFlushPeriod(uint32_t) { return CUPTI_SUCCESS; }
// clang-format on

CUresult cuGraphGetNodes(CUgraph, CUgraphNode* list, size_t* count) {
  for (std::size_t i = 0; list != nullptr && i < *count; ++i)
    list[i] = reinterpret_cast<CUgraphNode>(&nodes[i]);
  return store_result(count, nodes.size());
}

CUresult cuGraphKernelNodeGetParams(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS* parameters) {
  const auto [kernel, threads] = *reinterpret_cast<Node*>(node);
  return store_result(parameters,
                      CUDA_KERNEL_NODE_PARAMS{get_handle(*kernel), 1, 1, 1, threads, 1, 1});
}

CUresult cuFuncGetAttribute(int* value, CUfunction_attribute which, CUfunction function) {
  if (which == CU_FUNC_ATTRIBUTE_NUM_REGS) return store_result(value, function->registers);
  if (which == CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK)
    return store_result(value, function->max_threads);
  return store_result(value, which == CU_FUNC_ATTRIBUTE_BINARY_VERSION ? 90 : 0);
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute which, CUdevice) {
  if (which == CU_DEVICE_ATTRIBUTE_WARP_SIZE) return store_result(value, 32);
  if (which == CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK) return store_result(value, 65536);
  return store_result(value,
                      which == CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR ? 2048 : 1024);
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, CUfunction, int, size_t) {
  return store_result(blocks, 8);
}

CUptiResult cuptiSubscribe(CUpti_SubscriberHandle*, CUpti_CallbackFunc callback, void*) {
  if (std::getenv("MOCK_PROFILER") != nullptr)
    return CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED;
  subscribed = callback;
  return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityRegisterCallbacks(CUpti_BuffersCallbackRequestFunc request,
                                           CUpti_BuffersCallbackCompleteFunc complete) {
  request_buffer = request;
  complete_buffer = complete;
  return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityFlushAll(uint32_t) {
  for (const auto& record : records) {
    std::uint8_t* buffer = nullptr;
    std::size_t size = 0;
    std::size_t max_records = 0;
    request_buffer(&buffer, &size, &max_records);
    std::memcpy(buffer, &record, sizeof record);
    complete_buffer(nullptr, 0, buffer, size, sizeof record);
  }
  return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityGetNextRecord(uint8_t* buffer, size_t, CUpti_Activity** record) {
  if (*record != nullptr) return CUPTI_ERROR_MAX_LIMIT_REACHED;
  *record = reinterpret_cast<CUpti_Activity*>(buffer);
  return CUPTI_SUCCESS;
}
