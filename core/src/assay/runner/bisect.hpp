#pragma once

#include <vector>

#include <assay/model/case_result.hpp>

namespace assay::runner {

/// The exit status at which `git bisect run` skips a commit.
inline constexpr int exit_untestable = 125;

/// Returns 1 if a point failed, including known faults; otherwise exit_untestable if no point ran
/// or one is not built, not tested or a known hang; otherwise 0.
int get_bisect_status(const std::vector<model::CaseResult>& cases);

}  // namespace assay::runner
