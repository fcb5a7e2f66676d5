#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <assay/model/metric.hpp>

namespace assay::budget {

/// The range in which one metric must lie. Flags and choices are numbers, as in AnyMetric.
struct MetricLimit {
  std::string metric;
  std::optional<double> min;
  std::optional<double> max;

  bool operator==(const MetricLimit&) const = default;
};

/// One `[[kernel]]` or `[[launch]]` table of a budget.
struct BudgetEntry {
  std::string name;
  std::string target = "*";
  std::vector<std::string> except;
  bool exact = false;  ///< `name` and `target` are not patterns
  std::vector<MetricLimit> limits;
  std::string origin;     ///< file and line
  bool by_label = false;  ///< a `[[launch]]`, whose `name` is its label
  std::string region = "*";

  bool is_below_marker = false;  ///< in the part of the file that `--update` rewrites
  /// The kernel from which `--update` wrote this entry. Entries of older baselines have none.
  std::optional<Kernel> recorded;

  bool is_baseline() const { return is_below_marker && exact && !by_label; }
  bool matches_name(std::string_view kernel_name) const;
  bool covers(const Kernel& kernel) const;
  bool has_limit(std::string_view metric) const;
};

using Budget = std::vector<BudgetEntry>;

/// Stored budgets contain this line, so it must never change.
inline constexpr std::string_view baseline_marker =
    "# Baseline: `assay check --update` rewrites everything below this line.";

/// The offset of the first line that starts with baseline_marker, or npos.
std::size_t find_baseline_marker(std::string_view toml);

/// Parses a budget on up to `thread_count` threads. Throws Error, with `origin` and the line, if
/// `toml` is invalid.
Budget parse_budget(std::string_view toml, const std::string& origin, int thread_count = 1);

/// Reads and parses a budget file. Also throws Error if it has no entry.
Budget read_budget(const std::filesystem::path& path);

/// Whether `toml`, which must be a valid budget, has a top-level `schema` key.
bool has_schema_key(std::string_view toml);

inline constexpr std::size_t max_budget_bytes = 256 << 20;

/// One reason for which a kernel, a label or an entry fails a budget.
struct Violation {
  enum class Kind { exceeded, unknown, unmatched, failed, uncovered };

  Kind kind;
  std::string name;  ///< of the kernel; of the entry if it matched none
  std::string variant;
  std::string target;
  std::string message;
  std::string origin;
};

/// Which metrics of a kernel the budget limits, in ascending order of coverage.
enum class Coverage { none, other_metrics, spilling };

struct BudgetResult {
  std::vector<Violation> violations;
  std::vector<Coverage> coverage;  ///< for each kernel
  std::vector<std::string> notes;  ///< what was not checked
  std::size_t labels_covered = 0;
  std::size_t labels = 0;

  std::size_t count_covered_kernels() const;
};

/// A metric that a `[[launch]]` can limit. Throws Error, listing them, if there is none of that
/// key.
const model::AnyMetric& get_launch_metric(std::string_view key);

/// Adds a violation, about `subject`, if `value` is unknown or outside the limit.
void check_value(const MetricLimit& limit, const model::AnyMetric& metric,
                 std::optional<double> value, const Kernel& subject, const std::string& origin,
                 std::vector<Violation>& violations);

/// Adds a violation for each limit of `entry` that `kernel` does not meet.
void check_limits(const BudgetEntry& entry, const Kernel& kernel,
                  std::vector<Violation>& violations);

Violation make_violation(Violation::Kind kind, const Kernel& kernel, std::string message,
                         std::string origin = {});
Violation make_unmatched_violation(const BudgetEntry& entry);

/// Adds a violation for each placeholder row, which may contain any kernel, unless no entry
/// concerns its target or an `except` pattern names it.
void check_placeholders(const Budget& budget, const std::vector<Kernel>& kernels,
                        BudgetResult& result);

/// Checks each kernel against every `[[kernel]]` entry that covers it by name. A limit on an
/// unknown metric is a violation, and so is an entry that covers no kernel.
BudgetResult check_entries(const Budget& budget, const std::vector<Kernel>& kernels);

/// check_entries and check_placeholders.
BudgetResult check_budget(const Budget& budget, const std::vector<Kernel>& kernels);

}  // namespace assay::budget
