#include <assay/budget/check/launch_check.hpp>

#include <algorithm>
#include <set>

#include <assay/model/metric.hpp>
#include <assay/model/target.hpp>
#include <assay/results/launches.hpp>
#include <assay/support/text.hpp>

namespace assay::budget {

using model::LaunchStatistics;

namespace {

bool covers_row(const BudgetEntry& entry, const LaunchStatistics& row) {
  const auto matches = [&](const std::string& pattern) {
    return support::matches_pattern(pattern, row.title());
  };
  return (entry.exact ? row.title() == entry.name : matches(entry.name)) &&
         std::ranges::none_of(entry.except, matches) &&
         support::matches_pattern(entry.region, row.region) &&
         model::matches_target(entry.target, row.kernel.target);
}

std::optional<double> get_row_metric(const std::string& key, const LaunchStatistics& row) {
  if (key == "block_size") return row.block_size();
  if (key == "dynamic_shared_bytes") return row.dynamic_shared_bytes;
  return model::get_metric(key).get(results::get_launched_kernel(row));
}

/// The values that a limit applies to: one sum for the label, or each distinct value of its rows.
std::set<std::optional<double>> collect_metric_values(const std::string& key,
                                                      const results::LaunchTotal& total) {
  if (key == "count") return {total.count};
  if (key == "seconds") return {total.seconds()};
  std::set<std::optional<double>> values;
  for (const auto* row : total.rows) {
    if (row->succeeded) values.insert(get_row_metric(key, *row));  // an empty range has no kernel
  }
  if (values.empty()) values.emplace();
  return values;
}

}  // namespace

void check_launches(const Budget& budget, const std::vector<LaunchStatistics>& launches,
                    BudgetResult& result) {
  for (const auto& row : launches) {
    if (!row.failed()) continue;
    result.violations.push_back({Violation::Kind::failed, row.title(), "", row.kernel.target,
                                 model::format_launch_failure(row)});
  }
  std::set<std::string_view> covered;
  for (const auto& entry : budget) {
    if (!entry.by_label) continue;
    std::map<std::string_view, results::LaunchTotal> totals;
    for (const auto& row : launches) {
      if (covers_row(entry, row)) totals[row.title()].add(row);
    }
    if (totals.empty()) {
      result.violations.push_back({Violation::Kind::unmatched, entry.name, "", entry.target,
                                   "matches no label", entry.origin});
    }
    for (const auto& [label, total] : totals) {
      covered.insert(label);
      const Kernel subject{.name = std::string(label), .target = total.rows[0]->kernel.target};
      for (const auto& limit : entry.limits) {
        for (const auto value : collect_metric_values(limit.metric, total)) {
          check_value(limit, get_launch_metric(limit.metric), value, subject, entry.origin,
                      result.violations);
        }
      }
    }
  }
  result.labels_covered = covered.size();
  result.labels = results::sum_launches_by_label(launches).size();
}

}  // namespace assay::budget
