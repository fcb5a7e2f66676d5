#pragma once

#include <assay/trace/module.hpp>
#include <assay/trace/row_index.hpp>

namespace assay::trace {

/// Builds the report row for the first occurrence of `event`. Must be called on the launching
/// thread, from the sink of `module`; `module` is null for a dispatch without a launch.
model::LaunchStatistics describe_event(const Event& event, const Module* module);

}  // namespace assay::trace
