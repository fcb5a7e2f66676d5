#pragma once

#include <cstddef>
#include <string>

#include <assay/inspect/device.hpp>
#include <assay/model/kernel.hpp>

/// Queries of the CUDA runtime. These throw Error on failure.
namespace assay::detail::cuda_runtime {

Device describe_device(int device);

std::string take_error(int device);

/// `get_fallback_symbol` supplies the symbol before CUDA 12.3, which has no cudaFuncGetName.
Kernel describe_kernel(const void* function, int device, std::string (*get_fallback_symbol)(),
                       int block_size, std::size_t shared_bytes);

}  // namespace assay::detail::cuda_runtime
