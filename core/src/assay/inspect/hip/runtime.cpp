#include <assay/inspect/hip/runtime.hpp>

#include <hip/hip_runtime_api.h>

#include <assay/inspect/runtime/kernel_cache.hpp>
#include <assay/support/error.hpp>

namespace assay::detail::hip_runtime {
namespace {

std::string format_error(hipError_t error) {
  return std::string(hipGetErrorName(error)) + ": " + hipGetErrorString(error);
}

void require_success(hipError_t error) {
  if (error != hipSuccess) throw Error("HIP: " + format_error(error));
}

int get_attribute(hipDeviceAttribute_t attribute, int device) {
  int value = 0;
  require_success(hipDeviceGetAttribute(&value, attribute, device));
  return value;
}

std::string format_version(hipError_t (*query)(int*)) {
  int version = 0;
  require_success(query(&version));
  return "HIP " + std::to_string(version / 10000000) + "." +
         std::to_string(version / 100000 % 100) + "." + std::to_string(version % 100000);
}

}  // namespace

Device describe_device(int device) {
  hipDeviceProp_t properties{};
  require_success(hipGetDeviceProperties(&properties, device));
  int count = 0;
  require_success(hipGetDeviceCount(&count));
  const std::string target = properties.gcnArchName;  // such as gfx90a:sramecc+:xnack-
  return {
      .name = properties.name,
      .architecture = target.substr(0, target.find(':')),
      .driver = format_version(hipDriverGetVersion),
      .runtime = format_version(hipRuntimeGetVersion),
      .id = device,
      .count = count,
      .is_gpu = true,
      .warp_size = properties.warpSize,
      .max_block_size = properties.maxThreadsPerBlock,
      .max_block = {properties.maxThreadsDim[0], properties.maxThreadsDim[1],
                    properties.maxThreadsDim[2]},
      .max_grid = {properties.maxGridSize[0], properties.maxGridSize[1], properties.maxGridSize[2]},
      .stated = {.warp_size = properties.warpSize,
                 .block_size = properties.maxThreadsPerBlock,
                 .block_extent_y = properties.maxThreadsDim[1],
                 .shared_bytes = properties.sharedMemPerBlock,
                 .grid = {properties.maxGridSize[0], properties.maxGridSize[1],
                          properties.maxGridSize[2]}}};
}

std::string take_error(int device) {
  const auto launch_error = hipGetLastError();
  auto run_error = hipSetDevice(device);
  if (run_error == hipSuccess) run_error = hipDeviceSynchronize();
  static_cast<void>(hipGetLastError());
  const auto error = run_error != hipSuccess ? run_error : launch_error;
  return error == hipSuccess ? std::string() : format_error(error);
}

Kernel describe_kernel(const void* function, int device, std::int64_t private_bytes, int block_size,
                       std::size_t shared_bytes) {
  require_success(hipSetDevice(device));
  auto kernel = get_cached_kernel(function, device, [&] {
    hipFuncAttributes attributes{};
    require_success(hipFuncGetAttributes(&attributes, function));
    const char* symbol = hipKernelNameRefByPtr(function, nullptr);
    return Kernel{.symbol = symbol != nullptr ? symbol : "",
                  .target = describe_device(device).architecture,
                  .registers = attributes.numRegs,
                  .private_bytes = private_bytes,
                  .static_shared_bytes = attributes.sharedSizeBytes,
                  .max_block_size = attributes.maxThreadsPerBlock};
  });
  kernel.preferred_block_size = block_size;
  int blocks = 0;
  if (block_size > 0 && block_size <= kernel.max_block_size) {
    require_success(
        hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, function, block_size, shared_bytes));
  }
  const int wave = get_attribute(hipDeviceAttributeWarpSize, device);
  const int waves = blocks * ((block_size + wave - 1) / wave);
  kernel.occupancy =
      double(waves * wave) / get_attribute(hipDeviceAttributeMaxThreadsPerMultiProcessor, device);
  return kernel;
}

}  // namespace assay::detail::hip_runtime
