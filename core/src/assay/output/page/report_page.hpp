#pragma once

#include <assay/output/sections.hpp>

namespace assay::output {

/// Writes the report as one self-contained HTML file. Table rows are formatted on `threads`
/// threads.
void write_report_page(const ReportDocument& document, int threads, const support::Sink& sink);

}  // namespace assay::output
