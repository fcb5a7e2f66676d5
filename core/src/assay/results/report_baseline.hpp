#pragma once

#include <string>

#include <assay/model/report.hpp>

namespace assay::results {

/// Returns the properties that identify the tested configuration, without hosts and times.
model::Environment get_stable_properties(model::Environment environment);

/// Returns a report to keep under version control: in a fixed order, and without the machines,
/// paths, messages and times that change from run to run. The times of `timings` stay, and those of
/// launches if `keep_launch_times` is set.
model::Report make_baseline(model::Report report, bool keep_launch_times = false);

/// Returns why `report` must not become a baseline, or an empty string. `stored` is the baseline
/// that it would replace, or null.
std::string find_baseline_rejection_reason(const model::Report& report,
                                           const model::Report* stored);

}  // namespace assay::results
