#pragma once

#include <functional>
#include <sstream>
#include <string>

#include <assay/inspect/results.hpp>
#include <assay/model/device_sheet.hpp>
#include <assay/support/action.hpp>

/// The functions with which a case sweeps its parameters and reports results.
namespace assay::harness {

/// Runs `body` as the point `name` of the case, then checks the vendor's error state. Each point
/// has its own status. After a crash a new process resumes at the next point, so the order of the
/// points must be deterministic, and no point may depend on an earlier one.
void point(const std::string& name, Action body);

/// A point named "<type> <operation> <variant>", whose result counts towards that cell of the
/// device sheet's table of atomics.
void atomic_point(const std::string& type, const std::string& operation, const std::string& variant,
                  Action body);

/// Inside a point: adds a row to the device sheet. `launch` runs and verifies a kernel, and returns
/// the value that it reached. That is recorded as `achieved` unless the point has failed. The point
/// fails if `stated.kokkos` is greater.
void record_limit(model::Limit stated, const std::function<Count()>& launch);

/// Inside a point: calls `request`, which may exceed a limit. Returns false if it throws. Otherwise
/// returns true, and the caller must verify the result. An abort with a message passes the point.
[[nodiscard]] bool attempt(Action request);

/// Whether to run the long sweeps and repeats.
bool full_tier();

/// Reports a case or point that this Kokkos cannot compile. Call it in the `#else` branch.
void not_built(const std::string& reason);

/// Adds kernels to the run's report.
void record(const Inspection& inspection);

/// Concatenates `values`, each formatted with operator<<.
template <class... Values>
std::string text(const Values&... values) {
  std::ostringstream out;
  (out << ... << values);
  return out.str();
}

}  // namespace assay::harness
