#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include <assay/model/report.hpp>

namespace assay::diff {

/// One difference between two reports.
struct Change {
  /// `mixed` is a regression with a more severe improvement, and `changed` is neither. `unknown`
  /// is a kernel or an input that could not be compared.
  enum class Kind { worse, mixed, lost, gained, better, changed, unknown };
  static constexpr std::array<std::string_view, 7> kind_names{
      "worse", "mixed", "lost", "gained", "better", "changed", "unknown"};

  Kind kind = Kind::changed;
  bool fails = false;
  bool ambiguous = false;
  double consequence = 0;   ///< ranks the changes of one kind
  std::string description;  ///< such as "launch bound added: registers 96 -> 64, now spills"
  /// A case id, or the name of a label, a timing or a device sheet row. Empty for a kernel.
  std::string case_id;
  const Kernel* before = nullptr;
  const Kernel* after = nullptr;
  std::string configuration;  ///< empty unless a report has several
  /// The keys of the metrics that make this change fail, each once; `seconds` for a time.
  std::vector<std::string_view> regressed_metrics;

  /// Appends `text` to the description, after a comma.
  void add_text(std::string_view text);
  void add_regressed_metric(std::string_view key);
};

/// Sums over the kernels that both sides have metrics for.
struct Totals {
  std::int64_t spilling_kernels = 0;
  std::int64_t private_bytes = 0;
  std::int64_t registers = 0;
};

/// The result of a comparison. It points into the two reports, which must outlive it.
struct Diff {
  std::vector<Change> changes;  ///< the greatest consequence first
  std::size_t kernels_compared = 0;
  std::size_t kernels_without_metrics = 0;
  std::size_t cases_compared = 0;
  std::size_t labels_compared = 0;
  std::size_t timings_compared = 0;
  std::size_t sheet_entries_compared = 0;  ///< limits and atomics
  bool disjoint = false;                   ///< the reports have no comparable row
  bool ranked_by_time = false;
  Totals before;
  Totals after;
  /// The per-configuration copies of the reports, if the changes point into those.
  std::vector<std::shared_ptr<const model::Report>> owned_reports;

  bool fails() const;
};

struct DiffOptions {
  bool ignore_target = false;
  bool strict = false;        ///< a lost kernel fails too, and so does a gained one that spills
  bool gate_on_time = false;  ///< a timing that is slower beyond the spread fails
  bool has_fixed_block_size = false;  ///< compare occupancy only at Kernel::occupancy_block_size
  bool lists_all_points = false;  ///< do not abbreviate the list of the regressed points of a case
};

/// Compares the kernels, cases, labels, timings and device sheets of two reports.
Diff compare_reports(const model::Report& before, const model::Report& after,
                     const DiffOptions& options);

/// Like compare_reports, but throws Error if the reports are disjoint.
Diff diff_reports(const model::Report& before, const model::Report& after,
                  const DiffOptions& options = {});

/// Compares two builds of one kernel. The description is empty if nothing changed.
Change compare_kernels(const Kernel& before, const Kernel& after, const DiffOptions& options = {});

}  // namespace assay::diff
