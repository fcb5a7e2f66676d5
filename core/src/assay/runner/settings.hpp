#pragma once

#include <string>
#include <vector>

#include <assay/results/known_faults/known_faults.hpp>

namespace assay::runner {

/// The options of a test program. They are environment variables, which ctest passes on.
struct Settings {
  std::string step;               ///< ASSAY_STEP: `list`, `start`, `finish`, `bisect` or empty
  std::string results_directory;  ///< ASSAY_RESULTS: empty for no report
  std::string point_filter;       ///< ASSAY_POINT: a pattern of the points to run
  std::string node;               ///< ASSAY_NODE: the scheduler's name for this machine
  bool full_tier;                 ///< ASSAY_TIER
  bool strict;                    ///< ASSAY_STRICT: known faults fail
  bool run_hangs;                 ///< ASSAY_HANGS
  int timeout_seconds;            ///< ASSAY_TIMEOUT, for each point
  std::vector<results::KnownFault>
      known_faults;    ///< built in, and from the files in ASSAY_KNOWN_FAULTS
  std::string run_id;  ///< ASSAY_RUN_ID: the same on all nodes of one run of a fleet

  // Set by ci/validate and the CTest script.
  std::string run_token;  ///< ASSAY_RUN_TOKEN: the content of the results directory's lock file
  std::vector<std::string> backends;        ///< ASSAY_SELECTED_BACKENDS; empty for all
  std::string case_name;                    ///< ASSAY_SELECTED_CASE; empty for all
  std::vector<std::string> skipped_labels;  ///< ASSAY_SKIPPED_LABELS
  std::string requested_cases_path;  ///< ASSAY_REQUESTED_CASES: a file with an id on each line
};

/// Reads the settings on the first call. Throws Error for an invalid value or known-fault file.
const Settings& get_settings();

/// Returns the shell command that reruns `case_id` with the current settings and `arguments`.
std::string format_rerun_command(const std::vector<std::string>& arguments,
                                 const std::string& case_id);

}  // namespace assay::runner
