#pragma once

#include <string>
#include <vector>

#include <assay/model/report.hpp>
#include <assay/results/known_faults/known_faults.hpp>
#include <assay/runner/catalog.hpp>
#include <assay/support/action.hpp>

/// The child process of a case, which converts its points and GoogleTest's results to events.
namespace assay::runner {

/// Initialises Kokkos and runs `test`, without its first `first_point_index` points.
void run_worker(const Case& test, int first_point_index, const std::vector<std::string>& arguments);

/// Runs `body` as the point `name`, unless the point is filtered out, ran in an earlier worker or
/// is a known hang. If `cell` is not null, the result counts towards that cell of the atomics
/// table.
void run_point(const std::string& name, const model::AtomicCell* cell, Action body);

/// Whether GoogleTest has recorded a failure in the current point.
bool has_point_failed();

/// Reports the vendor runtime's error, if any, as a failure. Returns false if the error is sticky,
/// as after an illegal access, so that this process can run no more kernels.
bool check_device_error();

/// Returns the known faults that apply to `test` in `environment`.
std::vector<results::KnownFault> find_case_known_faults(const Case& test,
                                                        const model::Environment& environment);

}  // namespace assay::runner
