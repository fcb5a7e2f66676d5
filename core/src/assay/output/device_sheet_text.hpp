#pragma once

#include <string>

#include <assay/model/report.hpp>

namespace assay::output {

/// The limits and the table of atomics of each backend and node, for a terminal. Empty if the
/// report has neither.
std::string format_device_sheet(const model::Report& report);

}  // namespace assay::output
