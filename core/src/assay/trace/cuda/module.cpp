// The metrics of a CUDA kernel, from the driver.

#include <assay/trace/module.hpp>

#include <cuda.h>

#include <assay/support/concat.hpp>
#include <assay/trace/cuda/timing.hpp>

namespace assay::trace {
namespace {

Count get_attribute(CUfunction function, CUfunction_attribute attribute) {
  int value = 0;
  return cuFuncGetAttribute(&value, attribute, function) == CUDA_SUCCESS ? Count(value)
                                                                         : std::nullopt;
}

/// With lazy loading, the runtime passes a CUkernel instead of a CUfunction.
CUfunction resolve_function(void* handle) {
  auto* function = static_cast<CUfunction>(handle);
  if (get_attribute(function, CU_FUNC_ATTRIBUTE_NUM_REGS)) return function;
  return cuKernelGetFunction(&function, static_cast<CUkernel>(handle)) == CUDA_SUCCESS ? function
                                                                                       : nullptr;
}

/// The largest block whose registers fit. A thread's registers are allocated in multiples of 8,
/// from one of four partitions that each hold whole warps.
Count compute_register_block_limit(Count registers, std::int64_t block_registers,
                                   std::int64_t warp) {
  if (registers.value_or(0) == 0) return std::nullopt;
  return block_registers / 4 / ((*registers + 7) / 8 * 8 * warp) * 4 * warp;
}

KernelDescription describe(const capture::RawLaunch& launch) {
  CUdevice device = 0;
  auto* const function = launch.kernel != nullptr ? resolve_function(launch.kernel) : nullptr;
  if (function == nullptr || cuCtxGetDevice(&device) != CUDA_SUCCESS) return {};
  const auto get_limit = [&](CUdevice_attribute attribute) -> std::int64_t {
    int value = 0;
    cuDeviceGetAttribute(&value, attribute, device);
    return value;
  };
  KernelDescription description{
      .kernel = {.registers = get_attribute(function, CU_FUNC_ATTRIBUTE_NUM_REGS),
                 .private_bytes = get_attribute(function, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES),
                 .static_shared_bytes =
                     get_attribute(function, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES),
                 .max_block_size =
                     get_attribute(function, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK)},
      .max_block_size = get_limit(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
      .max_block = Extents{get_limit(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X),
                           get_limit(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y),
                           get_limit(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z)},
      .max_grid = Extents{get_limit(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X),
                          get_limit(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y),
                          get_limit(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z)},
      .max_dynamic_shared_bytes =
          get_attribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES)};
  auto& kernel = description.kernel;
  if (const auto version = get_attribute(function, CU_FUNC_ATTRIBUTE_BINARY_VERSION))
    kernel.target = support::concat("sm_", *version);
  const auto warp = get_limit(CU_DEVICE_ATTRIBUTE_WARP_SIZE);
  description.register_block_size = compute_register_block_limit(
      kernel.registers, get_limit(CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK), warp);

  int blocks = 0;
  if (const auto threads = volume(launch.block);
      threads && launch.error == nullptr &&
      cuOccupancyMaxActiveBlocksPerMultiprocessor(
          &blocks, function, *threads, launch.dynamic_shared_bytes.value_or(0)) == CUDA_SUCCESS) {
    const auto resident = blocks * ((*threads + warp - 1) / warp) * warp;
    kernel.occupancy =
        double(resident) / get_limit(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR);
  }
  return description;
}

}  // namespace

const Module assay_trace_module{capture::start, describe, start_cuda_timing, flush_cuda_times};

}  // namespace assay::trace
