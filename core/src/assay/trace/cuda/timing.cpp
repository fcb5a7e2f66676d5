// Device times from CUPTI's activity records, which neither fence nor serialise kernels.

#include <assay/trace/cuda/timing.hpp>

#include <cupti.h>

#include <cstdlib>

#include <assay/support/concat.hpp>
#include <assay/support/error.hpp>

namespace assay::trace {
namespace {

constexpr std::size_t buffer_bytes = 1 << 20;
constexpr std::uint32_t flush_milliseconds = 200;

TimeSink time_sink = nullptr;

void CUPTIAPI allocate_buffer(std::uint8_t** buffer, std::size_t* size, std::size_t* max_records) {
  *buffer = static_cast<std::uint8_t*>(std::malloc(buffer_bytes));
  *size = *buffer != nullptr ? buffer_bytes : 0;
  *max_records = 0;
}

void CUPTIAPI read_buffer(CUcontext /*context*/, std::uint32_t /*stream*/, std::uint8_t* buffer,
                          std::size_t /*size*/, std::size_t used_bytes) {
  for (CUpti_Activity* record = nullptr;
       cuptiActivityGetNextRecord(buffer, used_bytes, &record) == CUPTI_SUCCESS;) {
    if (record->kind != CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) continue;
    // Later versions of the record only add members.
    const auto& kernel = *reinterpret_cast<const CUpti_ActivityKernel9*>(record);
    if (kernel.start == 0 || kernel.end < kernel.start) continue;  // it has not ended
    time_sink({.symbol = kernel.name != nullptr ? kernel.name : "",
               .grid = Extents{kernel.gridX, kernel.gridY, kernel.gridZ},
               .block = Extents{kernel.blockX, kernel.blockY, kernel.blockZ},
               .in_graph = kernel.graphId != 0,
               .correlation_id = kernel.correlationId},
              kernel.end - kernel.start);
  }
  std::free(buffer);
}

void require_success(CUptiResult result) {
  if (result == CUPTI_SUCCESS) return;
  const char* name = "unknown error";
  cuptiGetResultString(result, &name);
  throw Error(support::concat("cannot time kernels: ", name));
}

}  // namespace

void start_cuda_timing(TimeSink sink) {
  time_sink = sink;
  require_success(cuptiActivityRegisterCallbacks(allocate_buffer, read_buffer));
  require_success(cuptiActivityFlushPeriod(flush_milliseconds));
  require_success(cuptiActivityEnable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL));
}

void flush_cuda_times() { cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED); }

}  // namespace assay::trace
