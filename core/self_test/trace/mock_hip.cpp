// A HIP runtime that runs nothing, and refuses a block that is too large for its kernel.

#include <assay/capture/hip/interface.hpp>

#include "mocks.hpp"

namespace hip = assay::capture::hip;

int hip::launch_kernel(void* function, Dim3, Dim3 block, void**, std::size_t, void*) {
  return int(block.x) <= static_cast<mock::Kernel*>(function)->max_threads ? 0 : 9;
}

extern "C" {

const char* hipKernelNameRefByPtr(const mock::Kernel* kernel, void*) { return kernel->symbol; }
int hipGraphLaunch(void*, void*) { return 0; }
const char* hipGetErrorName(int) { return "hipErrorInvalidConfiguration"; }

int hipFuncGetAttributes(hip::FunctionAttributes* attributes, const mock::Kernel* kernel) {
  *attributes = {.max_block_size = kernel->max_threads, .registers = kernel->registers};
  return 0;
}
}
