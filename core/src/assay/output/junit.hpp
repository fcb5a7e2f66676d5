#pragma once

#include <string>

#include <assay/output/sections.hpp>

namespace assay::output {

/// Formats the cases as JUnit XML, with a test suite for each configuration. A known fault is shown
/// as skipped with its reason, or, in a strict run, as a failure: never as a pass. A report that
/// fails for any other reason than its cases gets the failing test case `run.verdict`.
std::string format_junit(const ReportDocument& document);

}  // namespace assay::output
