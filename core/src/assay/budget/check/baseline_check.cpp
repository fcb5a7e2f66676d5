#include <assay/budget/check/baseline_check.hpp>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <tuple>

#include <assay/diff/matching.hpp>
#include <assay/diff/occupancy_loss.hpp>
#include <assay/diff/spill_regression.hpp>
#include <assay/support/concat.hpp>
#include <assay/symbols/type_name.hpp>

namespace assay::budget {

using diff::Match;
using support::concat;
using symbols::get_lambda_numbers;

namespace {

/// Adds a note that counts `names` and lists the first of them.
void add_name_note(std::string_view title, const std::vector<std::string>& names,
                   BudgetResult& result) {
  constexpr std::size_t max_listed_count = 10;
  if (names.empty()) return;
  auto note = concat(title, " (", names.size(), "): ");
  for (std::size_t i = 0; i < std::min(names.size(), max_listed_count); ++i)
    support::append(note, i == 0 ? "" : "; ", names[i]);
  if (names.size() > max_listed_count)
    support::append(note, "; and ", names.size() - max_listed_count, " more");
  result.notes.push_back(note += '.');
}

std::string describe_row(const auto& row) { return concat(row.name, " for ", row.target); }

class BaselineChecker {
 public:
  BaselineChecker(const std::vector<Kernel>& kernels, const CheckOptions& options,
                  BudgetResult& result)
      : m_kernels(kernels), m_options(options), m_result(result), m_is_matched(kernels.size()) {}

  void check_recorded_entries(const std::vector<const BudgetEntry*>& entries) {
    if (entries.empty()) return;
    std::vector<Kernel> recorded;
    recorded.reserve(entries.size());
    for (const auto* entry : entries) recorded.push_back(*entry->recorded);
    // A trace has a row for each block size of a kernel, and need not repeat all of them.
    const auto get_key = [](const Kernel& kernel) {
      return std::tie(kernel.symbol, kernel.name, kernel.target);
    };
    std::set<decltype(get_key(recorded[0]))> matched_keys;
    std::vector<bool> is_entry_matched(recorded.size());
    std::vector<bool> has_violation(m_kernels.size());
    for (const auto& match : diff::match_kernels(recorded, m_kernels, false)) {
      if (match.before == nullptr || match.is_name_lost()) continue;
      const std::size_t index = match.after - m_kernels.data();
      if (match.certainty != Match::Certainty::alternative) {
        is_entry_matched[match.before - recorded.data()] = true;
        if (!match.before->code) matched_keys.insert(get_key(*match.before));
        m_is_matched[index] = true;
        if (match.after->is_final()) m_result.coverage[index] = Coverage::spilling;
      }
      if (has_violation[index]) continue;
      has_violation[index] = !check_match(*entries[match.before - recorded.data()], match);
      if (has_violation[index]) m_is_matched[index] = true;
    }
    for (std::size_t i = 0; i < recorded.size(); ++i) {
      if (!is_entry_matched[i] &&
          (recorded[i].code || !matched_keys.contains(get_key(recorded[i]))))
        m_result.violations.push_back(make_unmatched_violation(*entries[i]));
    }
  }

  /// Entries with no recorded kernel cannot follow a lambda. If their function has a new lambda
  /// number, the last lambda may have moved there.
  void check_shifted_lambdas(const std::vector<const BudgetEntry*>& entries) {
    std::map<std::pair<std::string, std::string_view>, const BudgetEntry*> last_entries;
    for (const auto* entry : entries) {
      const auto numbers = get_lambda_numbers(entry->name);
      if (numbers.empty()) continue;
      auto& last = last_entries[{symbols::remove_lambda_numbers(entry->name), entry->target}];
      if (last == nullptr || numbers > get_lambda_numbers(last->name)) last = entry;
    }
    for (std::size_t i = 0; i < m_kernels.size() && !last_entries.empty(); ++i) {
      const auto& kernel = m_kernels[i];
      const auto last =
          last_entries.find({symbols::remove_lambda_numbers(kernel.name), kernel.target});
      if (last == last_entries.end() ||
          get_lambda_numbers(kernel.name) <= get_lambda_numbers(last->second->name)) {
        continue;
      }
      const auto first_violation = m_result.violations.size();
      check_limits(*last->second, kernel, m_result.violations);
      if (annotate_violations(first_violation, concat(" (may be ", last->second->name, ")")))
        m_is_matched[i] = true;
    }
  }

  /// `records_all_kernels` is false for a baseline that left out kernels with no final metrics.
  void check_uncovered_kernels(bool records_all_kernels) {
    std::vector<std::string> unchecked;
    for (std::size_t i = 0; i < m_kernels.size(); ++i) {
      const auto& kernel = m_kernels[i];
      if (kernel.is_placeholder() || m_result.coverage[i] == Coverage::spilling) continue;
      if (m_is_matched[i] && kernel.is_final()) continue;
      if (!m_is_matched[i] && kernel.spills == true) {
        m_result.violations.push_back(make_violation(
            Violation::Kind::uncovered, kernel, "spills, and the baseline has no entry for it"));
      } else if (!m_is_matched[i] && records_all_kernels && diff::may_spill(kernel)) {
        m_result.violations.push_back(make_violation(
            Violation::Kind::unknown, kernel, "may spill, and the baseline has no entry for it"));
      } else if (m_result.coverage[i] == Coverage::none) {
        unchecked.push_back(describe_row(kernel));
      }
    }
    add_name_note("Kernels with no limit", unchecked, m_result);
  }

 private:
  /// Appends `suffix` to the violations from `first_index` on, and returns whether there are any.
  bool annotate_violations(std::size_t first_index, std::string_view suffix) {
    auto& violations = m_result.violations;
    for (auto i = first_index; i < violations.size(); ++i) violations[i].message += suffix;
    return violations.size() > first_index;
  }

  /// Returns whether the match's new kernel passes.
  bool check_match(const BudgetEntry& entry, const Match& match) {
    auto& violations = m_result.violations;
    const auto& kernel = *match.after;
    const auto first_violation = violations.size();
    check_limits(entry, kernel, violations);
    const auto add_violation = [&](std::string message) {
      violations.push_back(
          make_violation(Violation::Kind::exceeded, kernel, std::move(message), entry.origin));
    };
    if (violations.size() == first_violation) {
      if (auto regression = diff::find_spill_regression(*match.before, kernel))
        add_violation(std::move(*regression));
      if (entry.has_limit("occupancy") && !m_options.has_fixed_block_size) {
        if (const auto loss = diff::find_occupancy_loss(*match.before, kernel))
          add_violation(loss->describe());
      }
    }
    if (violations.size() == first_violation) return true;
    if (match.certainty != Match::Certainty::certain) {
      annotate_violations(first_violation, concat(" (ambiguous match with ", entry.name, ")"));
    } else if (entry.name != kernel.name) {
      annotate_violations(first_violation, concat(" (was ", entry.name, ")"));
    }
    return false;
  }

  const std::vector<Kernel>& m_kernels;
  const CheckOptions& m_options;
  BudgetResult& m_result;
  std::vector<bool> m_is_matched;  ///< to a baseline entry, for each kernel
};

/// Turns the violations for baseline entries that an update kept into a note.
void report_kept_entries(const Budget& budget, BudgetResult& result) {
  std::set<std::string_view> origins;
  for (const auto& entry : budget) {
    if (entry.is_baseline()) origins.insert(entry.origin);
  }
  const auto is_kept = [&](const Violation& violation) {
    return violation.kind == Violation::Kind::unmatched && origins.contains(violation.origin);
  };
  std::vector<std::string> names;
  for (const auto& violation : result.violations) {
    if (is_kept(violation)) names.push_back(describe_row(violation));
  }
  std::erase_if(result.violations, is_kept);
  add_name_note("Entries kept, but not checked, because these inputs lack their kernel", names,
                result);
}

}  // namespace

BudgetResult check_build(Budget& budget, const std::vector<Kernel>& kernels,
                         const CheckOptions& options) {
  const bool has_baseline = std::ranges::any_of(budget, &BudgetEntry::is_baseline);
  BudgetResult placeholder_result;
  check_placeholders(budget, kernels, placeholder_result);
  std::vector<std::string> filtered_names;
  std::erase_if(budget, [&](const BudgetEntry& entry) {
    if (!options.is_filtered_out || !options.is_filtered_out(entry)) return false;
    filtered_names.push_back(describe_row(entry));
    return true;
  });

  Budget by_name;
  std::vector<const BudgetEntry*> recorded;
  std::vector<const BudgetEntry*> unrecorded;
  for (const auto& entry : budget) {
    if (entry.is_baseline()) (entry.recorded ? recorded : unrecorded).push_back(&entry);
    if (!entry.is_baseline() || !entry.recorded) by_name.push_back(entry);
  }
  auto result = check_entries(by_name, kernels);
  if (has_baseline) {
    BaselineChecker checker(kernels, options, result);
    checker.check_recorded_entries(recorded);
    checker.check_shifted_lambdas(unrecorded);
    checker.check_uncovered_kernels(unrecorded.empty());
  }
  if (options.is_update) report_kept_entries(budget, result);
  std::ranges::move(placeholder_result.violations, std::back_inserter(result.violations));
  std::ranges::move(placeholder_result.notes, std::back_inserter(result.notes));
  add_name_note("Entries that the filters leave out", filtered_names, result);
  return result;
}

}  // namespace assay::budget
