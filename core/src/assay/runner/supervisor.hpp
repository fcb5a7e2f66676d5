#pragma once

#include <string>
#include <vector>

#include <assay/model/report.hpp>
#include <assay/runner/catalog.hpp>

namespace assay::runner {

/// Thrown if Kokkos cannot be initialised.
struct NoDeviceError {
  std::string message;  ///< a single line
};

/// Initialises Kokkos in a child process and returns its environment. Throws NoDeviceError.
model::Environment probe_environment(const std::vector<std::string>& arguments);

/// Runs `test` in a worker process, and in a new one after each crash, and forwards their output.
/// Returns a report with this case and its kernels and device sheet rows. Throws NoDeviceError.
model::Report supervise_case(const Case& test, const std::vector<std::string>& arguments);

}  // namespace assay::runner
