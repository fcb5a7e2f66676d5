#pragma once

// The runner's only calls to Kokkos, so that its other sources need no device compiler.

#include <string>
#include <vector>

#include <assay/model/report.hpp>

namespace assay::runner {

/// Initialises Kokkos with the program's `arguments`. Returns the properties of Kokkos, the
/// compiler, the device and the host.
model::Environment start_kokkos(std::vector<std::string> arguments);

/// Finalises Kokkos.
void stop_kokkos();

/// Returns `kokkos.target` and the first device's `device.architecture`. Does not initialise
/// Kokkos.
model::Environment query_architectures();

/// Waits for all kernels, then returns and clears the vendor runtime's error; empty if it has none.
std::string take_device_error();

/// Returns the name of Kokkos's default backend, which is the device backend if there is one.
std::string get_default_backend();

}  // namespace assay::runner
