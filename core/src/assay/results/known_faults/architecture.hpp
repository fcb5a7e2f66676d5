#pragma once

#include <assay/model/report.hpp>

namespace assay::results {

/// Sets `device.warning` unless `kokkos.target`, the architecture compiled for, equals
/// `device.architecture`. An empty `kokkos.target` means JIT compilation, and gives no warning.
void add_architecture_warning(model::Environment& environment);

}  // namespace assay::results
