#pragma once

#include <functional>

#include <assay/model/kernel.hpp>

namespace assay::detail {

/// Returns the constant metrics of a kernel on `device`. Calls `query` once for each (`code`,
/// `device`), then adds the readable name and, if unknown, whether the kernel spills. `code` is an
/// address that identifies the kernel and lies in the file that contains it.
const Kernel& get_cached_kernel(const void* code, int device, const std::function<Kernel()>& query);

}  // namespace assay::detail
