#pragma once

#include <cstddef>
#include <string>

#include <assay/inspect/device.hpp>
#include <assay/model/kernel.hpp>

/// Queries of the HIP runtime. These throw Error on failure.
namespace assay::detail::hip_runtime {

Device describe_device(int device);

std::string take_error(int device);

/// `private_bytes` is the result of Kokkos's own query, on which its block size depends.
Kernel describe_kernel(const void* function, int device, std::int64_t private_bytes, int block_size,
                       std::size_t shared_bytes);

}  // namespace assay::detail::hip_runtime
