#pragma once

#include <assay/output/sections.hpp>

namespace assay::output {

struct WriterOptions {
  int thread_count = 1;    ///< for formatting long tables
  bool in_colour = false;  ///< whether plain text has terminal colour codes
};

/// The interface of an output format of `assay report`. A writer passes the whole document to
/// `sink`, in order and in any number of parts. It escapes all text that came from the input, and
/// applies no pass/fail rule of its own. It throws Error if the format cannot hold `document`.
/// To add a format, add a writer, an OutputFormat and a row in output_formats.cpp.
using ReportWriter = void(const ReportDocument& document, const WriterOptions& options,
                          const support::Sink& sink);

/// The verdict and all sections, for a terminal.
ReportWriter write_text_report;

/// The same content, truncated to the size limit of a CI job summary.
ReportWriter write_markdown_report;

/// The report, followed by the members `differences`, `changes` and `verdict`.
ReportWriter write_json_report;

/// The cases, kernels, launches or timings. Throws Error if the report has more than one table.
ReportWriter write_csv_report;

/// The sections of the text and Markdown formats: the findings, then the results of each
/// configuration.
std::vector<Section> make_report_sections(const ReportDocument& document);

}  // namespace assay::output
