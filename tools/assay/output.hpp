#pragma once

#include <string>
#include <vector>

#include <assay/output/writers/output_formats.hpp>
#include "command.hpp"

namespace assay::cli {

/// The options `--format` and `--output` of a command, and the destination that they select.
struct Output {
  std::string format_name;
  std::string path;
  bool is_report_command = false;  ///< enables the formats that only `assay report` offers

  void add_options(CLI::App& parser);

  /// The format of `--format`, or else of the extension of `path`. Throws Error for an HTML `path`
  /// unless `is_report_command`.
  const output::OutputFormatInfo& get_format_info() const;
  output::OutputFormat get_format() const { return get_format_info().format; }

  bool is_standard_output() const { return path.empty() || path == "-"; }

  /// True for plain text on a terminal, unless NO_COLOR is set or TERM is `dumb`.
  bool uses_colour() const;

  /// Throws Error if writing would replace one of `inputs`, or a binary file.
  void protect_inputs(const std::vector<std::string>& inputs) const;

  /// Replaces the file `path` atomically, or writes to standard output.
  void write(const std::function<void(const support::Sink&)>& produce) const;
  void write(output::Table table, int thread_count) const;
};

/// Whether two paths name the same file, which need not exist. False if either is empty.
bool is_same_file(const std::string& first, const std::string& second);

}  // namespace assay::cli
