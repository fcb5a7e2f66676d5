#pragma once

#include <array>
#include <span>

#include <assay/output/writers/report_writer.hpp>

namespace assay::output {

/// A row of the format table.
struct OutputFormatInfo {
  OutputFormat format;
  std::string_view name;                       ///< the argument of `--format`
  std::array<std::string_view, 2> extensions;  ///< of the output paths that select it; may be empty
  bool is_report_only;  ///< offered by `assay report`, but not by `scan`, `diff` and `check`
  ReportWriter* write_report;
};

/// The format table, in the order of the help text.
std::span<const OutputFormatInfo> get_output_formats();

/// Returns the format called `name` or, if `name` is empty, that of the extension of `path`. The
/// default is plain text. Unless `is_report_command`, only the formats of a table are selected, and
/// an HTML `path` throws Error.
const OutputFormatInfo& select_output_format(std::string_view name, std::string_view path,
                                             bool is_report_command);

}  // namespace assay::output
