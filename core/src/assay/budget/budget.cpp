#include <assay/budget/budget.hpp>

#include <algorithm>
#include <unordered_map>

#include <assay/model/target.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/error.hpp>
#include <assay/support/text.hpp>
#include <assay/symbols/kernel_name.hpp>

namespace assay::budget {

using model::AnyMetric;
using support::concat;

namespace {

/// Returns the suffix of the message for an unknown `metric`.
std::string explain_unknown_metric(const Kernel& kernel, std::string_view metric) {
  if (kernel.code == CodeKind::relocatable) return ": it calls code that is not linked yet";
  if (!kernel.is_final()) {
    return concat(": there is only ",
                  get_value_names(CodeKind())[static_cast<std::size_t>(*kernel.code)], " for it");
  }
  if (metric == "seconds") return "; it needs a whole trace with --time";
  return metric == "atomics" ? "; it needs --atomics and a binary" : "";
}

/// Higher if `recorded` is more likely to be `kernel`, which has the same name.
int compute_similarity(const Kernel& recorded, const Kernel& kernel) {
  if (recorded.symbol == kernel.symbol) return 4;
  const auto expected = symbols::identify_kernel(recorded.symbol);
  const auto actual = symbols::identify_kernel(kernel.symbol);
  return 2 * (expected.dispatch == actual.dispatch) + (expected.variant == actual.variant);
}

class EntryChecker {
 public:
  EntryChecker(const Budget& budget, const std::vector<Kernel>& kernels) : m_kernels(kernels) {
    m_result.coverage.resize(kernels.size());
    for (std::size_t i = 0; i < kernels.size(); ++i) {
      m_all_indices.push_back(i);
      m_indices_by_name[kernels[i].name].push_back(i);
    }
    for (const auto& entry : budget) {
      if (entry.recorded) m_recorded_by_name[entry.name].push_back(&entry);
    }
  }

  void check_entry(const BudgetEntry& entry) {
    const auto coverage = entry.is_baseline() || entry.has_limit("spills")
                              ? Coverage::spilling
                              : Coverage::other_metrics;
    const auto mark_covered = [&](std::size_t i) {
      m_result.coverage[i] = std::max(m_result.coverage[i], coverage);
    };
    bool is_matched = false;
    for (const auto i : entry.exact ? m_indices_by_name[entry.name] : m_all_indices) {
      if (!entry.covers(m_kernels[i]) || has_closer_entry(entry, m_kernels[i])) continue;
      is_matched = true;
      mark_covered(i);
      check_limits(entry, m_kernels[i], m_result.violations);
    }
    for (const auto& kernel : get_fallback_kernels(entry)) {
      if (kernel.is_placeholder() || !entry.matches_name(kernel.name)) continue;
      is_matched = true;
      for (const auto i : m_indices_by_name[kernel.name]) {
        if (m_kernels[i] == kernel) mark_covered(i);
      }
      check_limits(entry, kernel, m_result.violations);
    }
    if (!is_matched) m_result.violations.push_back(make_unmatched_violation(entry));
  }

  BudgetResult take_result() { return std::move(m_result); }

 private:
  /// Whether `entry` was recorded from another overload or variant than `kernel`.
  bool has_closer_entry(const BudgetEntry& entry, const Kernel& kernel) {
    return entry.recorded &&
           std::ranges::any_of(m_recorded_by_name[entry.name], [&](const BudgetEntry* other) {
             return other != &entry && other->covers(kernel) &&
                    compute_similarity(*other->recorded, kernel) >
                        compute_similarity(*entry.recorded, kernel);
           });
  }

  /// The fallback kernels of the entry's target. A baseline has separate entries for them.
  std::span<const Kernel> get_fallback_kernels(const BudgetEntry& entry) {
    if (entry.is_baseline()) return {};
    const auto [found, is_new] = m_fallbacks_by_target.try_emplace(entry.target);
    if (is_new) found->second = model::find_fallback_kernels(entry.target, m_kernels);
    return found->second;
  }

  const std::vector<Kernel>& m_kernels;
  BudgetResult m_result;
  std::vector<std::size_t> m_all_indices;
  std::unordered_map<std::string_view, std::vector<std::size_t>> m_indices_by_name;
  std::unordered_map<std::string_view, std::vector<const BudgetEntry*>> m_recorded_by_name;
  std::unordered_map<std::string_view, std::vector<Kernel>> m_fallbacks_by_target;
};

}  // namespace

const AnyMetric& get_launch_metric(std::string_view key) {
  using enum AnyMetric::Kind;
  static const auto metrics = [] {
    std::vector<AnyMetric> all{{"count", count},
                               {"seconds", fraction},
                               {"block_size", count},
                               {"dynamic_shared_bytes", count}};
    for (const auto& metric : model::get_kernel_metrics(model::MetricSource::trace))
      all.push_back(metric);
    return all;
  }();
  for (const auto& metric : metrics) {
    if (metric.key == key) return metric;
  }
  auto message = concat("unknown launch metric \"", key, "\"; expected one of:");
  for (const auto& metric : metrics) support::append(message, " ", metric.key);
  throw Error(message);
}

void check_value(const MetricLimit& limit, const AnyMetric& metric, std::optional<double> value,
                 const Kernel& subject, const std::string& origin,
                 std::vector<Violation>& violations) {
  Violation violation{.kind = Violation::Kind::exceeded};
  if (!value) {
    violation.kind = Violation::Kind::unknown;
    violation.message =
        concat(metric.key, " is unknown", explain_unknown_metric(subject, metric.key));
  } else {
    const bool is_above = *value > limit.max.value_or(*value);
    if (!is_above && *value >= limit.min.value_or(*value)) return;
    const auto* relation = limit.min == limit.max ? ", not "
                           : is_above             ? ", above the limit of "
                                                  : ", below the limit of ";
    violation.message = concat(metric.key, " is ", metric.format_value(*value), relation,
                               metric.format_value(is_above ? *limit.max : *limit.min));
  }
  violation.name = subject.name;
  violation.variant = subject.variant;
  violation.target = subject.target;
  violation.origin = origin;
  violations.push_back(std::move(violation));
}

bool BudgetEntry::matches_name(std::string_view kernel_name) const {
  if (exact) return kernel_name == name;
  const auto matches = [&](const std::string& pattern) {
    return support::matches_pattern(pattern, kernel_name);
  };
  return matches(name) && std::ranges::none_of(except, matches);
}

bool BudgetEntry::covers(const Kernel& kernel) const {
  if (by_label || kernel.is_placeholder()) return false;
  return (exact ? target == "*" || kernel.target == target
                : model::matches_target(target, kernel.target)) &&
         matches_name(kernel.name);
}

bool BudgetEntry::has_limit(std::string_view metric) const {
  return std::ranges::find(limits, metric, &MetricLimit::metric) != limits.end();
}

std::size_t BudgetResult::count_covered_kernels() const {
  return coverage.size() - std::ranges::count(coverage, Coverage::none);
}

Violation make_violation(Violation::Kind kind, const Kernel& kernel, std::string message,
                         std::string origin) {
  return {kind, kernel.name, kernel.variant, kernel.target, std::move(message), std::move(origin)};
}

Violation make_unmatched_violation(const BudgetEntry& entry) {
  return {Violation::Kind::unmatched,
          entry.name,
          entry.recorded ? entry.recorded->variant : "",
          entry.target,
          entry.is_baseline() ? "matches no kernel; if it was deleted, run --update --prune"
                              : "matches no kernel",
          entry.origin};
}

void check_limits(const BudgetEntry& entry, const Kernel& kernel,
                  std::vector<Violation>& violations) {
  for (const auto& limit : entry.limits) {
    const auto& metric = model::get_metric(limit.metric);
    const bool is_known = kernel.is_final() || limit.metric == "code";
    check_value(limit, metric, is_known ? metric.get(kernel) : std::nullopt, kernel, entry.origin,
                violations);
  }
}

BudgetResult check_entries(const Budget& budget, const std::vector<Kernel>& kernels) {
  if (budget.empty()) return {.coverage = std::vector<Coverage>(kernels.size())};
  EntryChecker checker(budget, kernels);
  for (const auto& entry : budget) {
    if (!entry.by_label) checker.check_entry(entry);
  }
  return checker.take_result();
}

BudgetResult check_budget(const Budget& budget, const std::vector<Kernel>& kernels) {
  auto result = check_entries(budget, kernels);
  check_placeholders(budget, kernels, result);
  return result;
}

}  // namespace assay::budget
