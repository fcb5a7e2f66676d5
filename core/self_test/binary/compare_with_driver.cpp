// Usage: assay-compare-with-driver FILE...
//
// Needs an NVIDIA GPU. Loads each cubin for its target, and compares every kernel's metrics, and
// its resident blocks at every block size, with the driver's values. It launches nothing.

#include <cuda.h>

#include <iostream>

#include <assay/binary/decompressor.hpp>
#include <assay/binary/split.hpp>
#include <assay/diff/occupancy.hpp>
#include <assay/model/target.hpp>
#include <assay/support/exit_status.hpp>

namespace assay {

using namespace diff;
using namespace model;
using namespace support;

namespace {

void require_cuda(CUresult result) {
  if (result != CUDA_SUCCESS) throw Error(concat("CUDA error ", static_cast<int>(result)));
}

struct DriverComparison {
  std::int64_t kernel_count = 0;
  std::int64_t metric_count = 0;
  std::int64_t difference_count = 0;

  void compare_metric(const Kernel& kernel, std::string_view metric, Count actual, int expected) {
    if (!actual) return;
    ++metric_count;
    if (actual == expected || ++difference_count > 5) return;
    std::cout << metric << ": expected " << expected << " (driver), actual " << *actual << " for "
              << kernel.symbol.substr(0, 80) << "\n";
  }

  void compare_kernel(Kernel kernel, CUfunction function) {
    const auto get_attribute = [&](CUfunction_attribute attribute) {
      int value = 0;
      require_cuda(cuFuncGetAttribute(&value, attribute, function));
      return value;
    };
    ++kernel_count;
    set_occupancy(kernel);
    if (!kernel.max_block_size) throw Error(concat("no occupancy for ", kernel.symbol));
    compare_metric(kernel, "registers", kernel.registers,
                   get_attribute(CU_FUNC_ATTRIBUTE_NUM_REGS));
    compare_metric(kernel, "private bytes", kernel.private_bytes,
                   get_attribute(CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES));
    compare_metric(kernel, "shared bytes", kernel.static_shared_bytes,
                   get_attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES));
    compare_metric(kernel, "max block size", kernel.max_block_size,
                   get_attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK));
    for (int size = 32; size <= kernel.max_block_size; size += 32) {
      int blocks = 0;
      require_cuda(cuOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, function, size, 0));
      set_occupancy(kernel, size);
      compare_metric(kernel, concat("blocks of ", size), kernel.resident_blocks, blocks);
    }
  }

  void compare_file(const char* path, const std::string& target) {
    const auto file = binary::Mapping::map_file(path);
    std::vector<binary::ByteRange> ranges;
    binary::split_containers({.bytes = file.bytes()}, ranges);
    binary::Decompressor decompressor;
    for (auto& range : ranges) {
      if (get_base_target(range.target) != target) continue;
      if (range.codec != binary::Codec::none) range.bytes = decompressor.decompress(range);
      range.format = binary::Format::cubin;
      CUmodule module = nullptr;
      require_cuda(cuModuleLoadData(&module, range.bytes.data()));
      for (const auto& kernel : binary::read_image(range)) {
        CUfunction function = nullptr;
        require_cuda(cuModuleGetFunction(&function, module, kernel.symbol.c_str()));
        compare_kernel(kernel, function);
      }
      require_cuda(cuModuleUnload(module));
    }
  }
};

/// Creates a context on device 0, and returns its target.
std::string initialize_first_device() {
  int major = 0;
  int minor = 0;
  CUcontext context = nullptr;
  require_cuda(cuInit(0));
  require_cuda(cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 0));
  require_cuda(cuDeviceGetAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 0));
  require_cuda(cuDevicePrimaryCtxRetain(&context, 0));
  require_cuda(cuCtxSetCurrent(context));
  return concat("sm_", major, minor);
}

}  // namespace
}  // namespace assay

int main(int argc, char** argv) try {
  const auto target = assay::initialize_first_device();
  bool agrees = argc > 1;
  for (const char* path : std::span(argv + 1, argc - 1)) {
    assay::DriverComparison comparison;
    comparison.compare_file(path, target);
    std::cout << path << ": " << comparison.kernel_count << " kernels for " << target << ", "
              << comparison.metric_count << " metrics, " << comparison.difference_count
              << " differ\n"
              << std::flush;
    agrees &= comparison.kernel_count > 0 && comparison.difference_count == 0;
  }
  return agrees ? assay::support::exit_success : assay::support::exit_check_failed;
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return assay::support::exit_usage_error;
}
