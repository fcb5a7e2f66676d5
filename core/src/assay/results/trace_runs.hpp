#pragma once

#include <set>
#include <string>
#include <vector>

#include <assay/results/trace_records.hpp>

// The checks of single runs. A run is one `assay trace` command with its processes, or one process
// that the library traced alone, with its forks.
namespace assay::trace_records {

using Problems = std::vector<std::string>;
using RankSet = std::set<std::int64_t>;

/// Such as `rank 2` or `ranks 0, 4-7`.
std::string format_ranks(const RankSet& ranks);

/// Formats a set of processes by rank, or else by program name.
class ProcessNames {
 public:
  void add(const Record& record);

  std::string format() const;

 private:
  RankSet m_ranks;
  std::set<std::string> m_programs;
};

/// Adds a problem unless `ranks` are exactly those from 0 to `rank_count` - 1.
void check_rank_coverage(const RankSet& ranks, std::int64_t rank_count, Problems& problems);

/// Points into the records that it was made from.
struct Run {
  const Record* command = nullptr;       ///< null without `assay trace`, or if that was killed
  std::vector<const Record*> processes;  ///< without forks
  const Record* first = nullptr;

  const Record& get_root() const { return command != nullptr ? *command : *first; }

  /// Whether the whole run is inside a launcher, and so needs the runs of the other ranks.
  bool is_ranked() const;

  /// The distinct, non-empty values of a property of the processes.
  std::set<std::string> collect_values(const char* name) const;
};

/// Groups `records` by `trace.run`, ignoring duplicates.
std::vector<Run> group_by_run(const std::vector<Record>& records);

/// Adds each distinct problem of `records`, with the processes that have it.
void check_records(const std::vector<Record>& records, Problems& problems);

/// Adds a problem for a missing main process, mixed Kokkos versions, or missing ranks in `run`.
void check_run(const Run& run, Problems& problems);

}  // namespace assay::trace_records
