#pragma once

#include <set>
#include <string>
#include <vector>

#include <assay/model/report.hpp>
#include <assay/support/parallel.hpp>
#include "command.hpp"

namespace assay::cli {

/// The merged content of binaries, directories and reports.
struct LoadedInputs {
  model::Report report;
  std::vector<std::string> errors;  ///< one for each unreadable file, which it names
  std::vector<std::string> files;   ///< all that were read, including thin archive members
  bool has_disassembly = false;     ///< whether --atomics found machine code to disassemble

  /// Prints the errors, and returns whether there were any.
  bool print_errors() const;
};

/// Loads the inputs of a subcommand, with its filter and scan options.
struct InputLoader {
  std::vector<std::string> names;
  std::vector<std::string> excluded_names;
  std::vector<std::string> targets;
  bool atomics = false;
  int block_size = 0;
  int threads = support::get_default_thread_count();
  std::vector<std::string> expected_nodes;
  /// Reports named after their node. An unreadable one marks that node and is not an error.
  std::set<std::string> node_files;

  void add_options(CLI::App& parser);

  bool matches_name_filter(std::string_view name) const;
  bool matches_target_filter(std::string_view target) const;

  /// Scans or parses `paths`, and merges and filters their rows.
  LoadedInputs load(const std::vector<std::string>& paths) const;

  /// Throws Error, naming the option, if a --name or --target pattern matches nothing in any of
  /// `results`, or if none of them supports --atomics or --block-size.
  void require_applicable_options(const std::vector<const LoadedInputs*>& results) const;

  /// Throws Error unless the file is a report.
  model::Report load_report(const std::string& path) const;

 private:
  /// Applies the filters, and computes spills and occupancy.
  void finalize_report(model::Report& report) const;
};

}  // namespace assay::cli
