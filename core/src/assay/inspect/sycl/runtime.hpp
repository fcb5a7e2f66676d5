#pragma once

#include <string>
#include <sycl/sycl.hpp>
#include <vector>

#include <assay/inspect/device.hpp>
#include <assay/model/kernel.hpp>

/// Queries of the SYCL runtime.
namespace assay::detail::sycl_runtime {

Device describe_device(const sycl::queue& queue);

std::string take_error(sycl::queue& queue);

/// The kernels that are lambdas in the member functions of the class with this mangled name.
std::vector<sycl::kernel_id> find_member_kernels(const std::string& class_symbol);

struct CompiledKernel {
  Kernel metrics;
  int sub_group_size;
};

CompiledKernel describe_kernel(const sycl::kernel_id& id, const sycl::queue& queue);

}  // namespace assay::detail::sycl_runtime
