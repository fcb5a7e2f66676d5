#pragma once

#include <assay/output/sections.hpp>

namespace assay::output {

/// The sections of make_finding_sections, with every list of points, cases and nodes in full. The
/// baseline section has the table of make_page_change_table if `document` has a diff.
std::vector<Section> make_page_sections(const ReportDocument& document);

}  // namespace assay::output
