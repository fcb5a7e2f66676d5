#pragma once

#include <filesystem>

#include <assay/model/report.hpp>
#include <assay/runner/catalog.hpp>

namespace assay::runner {

/// The directory in which the processes of a run store their results. Before the run, a script
/// locks it and removes the previous results. Each method throws Error if another run holds the
/// lock.
class ResultsDirectory {
 public:
  explicit ResultsDirectory(std::filesystem::path path) : m_path(std::move(path)) {}

  /// Writes an incomplete report with no cases.
  void start_run(model::Environment environment) const;

  /// Stores the report of one case, and replaces any earlier one for it.
  void store_case(model::Report report) const;

  /// Calls store_case, and adds the case to the incomplete report in case the run is interrupted.
  void store_finished_case(const model::Report& report) const;

  /// Merges the stored cases, writes the files of the run and prints its summary. `cases` are all
  /// those of the program. Returns whether the run passes.
  bool finish_run(const std::vector<Case>& cases) const;

 private:
  void require_ownership() const;

  std::filesystem::path m_path;
};

}  // namespace assay::runner
