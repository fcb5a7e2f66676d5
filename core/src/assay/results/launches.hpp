#pragma once

#include <map>
#include <string>
#include <vector>

#include <assay/model/report.hpp>

namespace assay::results {

/// Joins rows that differ only in their counts and times. Sorts failed launches first, then by
/// time, then by count.
void combine_launches(std::vector<model::LaunchStatistics>& launches);

/// Moves the launches of `part` into `merged`, and adds its processes to the `trace.*` properties
/// of `merged`. Call it before their environments are merged, and combine_launches after the last
/// part.
void merge_traces(model::Report& merged, model::Report& part);

/// Every reason for which the trace in `report` cannot pass, apart from failed launches. Empty if
/// it contains no trace, or only the launches of one, as a baseline does.
std::vector<std::string> find_trace_problems(const model::Report& report);

/// Like find_trace_problems, for one `assay trace` output, which may be one rank of several.
std::vector<std::string> find_run_problems(const model::Report& report);

/// The kernel of a row, with the block size that it was launched with.
Kernel get_launched_kernel(const model::LaunchStatistics& launches);

/// Adds each distinct kernel and block size of a trace to `kernels`.
void add_launched_kernels(const std::vector<model::LaunchStatistics>& launches,
                          std::vector<Kernel>& kernels);

/// The sum of several LaunchStatistics rows.
struct LaunchTotal {
  std::vector<const model::LaunchStatistics*> rows;
  std::int64_t count = 0;

  void add(const model::LaunchStatistics& launches);

  /// Empty unless each launch that ran was timed.
  std::optional<double> seconds() const;
};

/// Groups `launches` by LaunchStatistics::title. The result points into `launches`.
std::map<std::string_view, LaunchTotal> sum_launches_by_label(
    const std::vector<model::LaunchStatistics>& launches);

}  // namespace assay::results
