#pragma once

#include <optional>
#include <string>
#include <vector>

#include <assay/binary/scan.hpp>
#include <assay/model/report.hpp>

namespace assay::cli {

/// Parses a stored report. Throws Error if it is invalid, or is the result of diff or check.
model::Report parse_stored_report(std::string_view json, const std::string& path);

/// The content of one command-line path: binaries, which are listed, or a report, which is parsed.
struct InputFiles {
  std::vector<std::string> errors;
  std::vector<binary::ScanInput> binaries;
  std::optional<model::Report> report;
  std::string pipe_content;  ///< `binaries` may point into it, so do not move this object

  /// Adds a file, a pipe, or all files below a directory. Failures go to `errors`.
  void add_path(const std::string& path);
};

}  // namespace assay::cli
