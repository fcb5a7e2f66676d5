#pragma once

#include <assay/output/sections.hpp>

namespace assay::output {

/// The CSS class of a tone in page.css.
std::string_view get_css_class(Tone tone);

/// Writes the JSON that main.js reads. It contains no `<`, so it is safe inside a script element.
void write_page_data(const ReportDocument& document, int thread_count, const support::Sink& sink);

}  // namespace assay::output
