#pragma once

namespace assay::trace {

/// Also captures the kernels of SYCL graphs, if libsycl has graphs.
void capture_sycl_graphs();

}  // namespace assay::trace
