#pragma once

#include <string>

#include <assay/model/case_result.hpp>

namespace assay::output {

/// Formats one case for a terminal: its status, each finding, and the command that reruns it.
std::string format_case(const model::CaseResult& result);

}  // namespace assay::output
