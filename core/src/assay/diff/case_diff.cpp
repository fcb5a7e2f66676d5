#include <assay/diff/case_diff.hpp>

#include <algorithm>
#include <map>
#include <set>

#include <assay/results/case_status.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/text.hpp>

namespace assay::diff {

using model::Report;
using model::Status;
using results::get_severity;
using results::is_skipped;
using support::concat;

namespace {

using PointSet = std::set<std::string_view>;

/// All results of one case id, as from several nodes.
struct CaseSummary {
  const model::CaseResult* worst = nullptr;
  int min_point_count = 0;
  PointSet failing_points;
  PointSet known_fault_points;  ///< without those of intermittent faults
  PointSet skipped_points;
  PointSet nonpassing_points;
};

std::map<std::string_view, CaseSummary> summarize_cases(const Report& report) {
  const auto get_rank = [](const model::CaseResult& result) {
    return std::pair(get_severity(result.status), !results::is_intermittent(result));
  };
  std::map<std::string_view, CaseSummary> summaries;
  for (const auto& result : report.cases) {
    auto& summary =
        summaries.try_emplace(result.id, CaseSummary{&result, result.points}).first->second;
    if (get_rank(result) > get_rank(*summary.worst)) summary.worst = &result;
    summary.min_point_count = std::min(summary.min_point_count, result.points);
    for (const auto& finding : result.findings) {
      if (get_severity(finding.status) > 0) summary.nonpassing_points.insert(finding.point);
      if (model::is_failure(finding.status)) summary.failing_points.insert(finding.point);
      if (is_skipped(finding.status)) summary.skipped_points.insert(finding.point);
      if (finding.status == Status::known_fault && !finding.intermittent)
        summary.known_fault_points.insert(finding.point);
    }
  }
  return summaries;
}

void add_case_regression(Change& change, std::string_view description) {
  change.add_text(description);
  change.kind = Change::Kind::worse;
  change.fails = true;
}

void add_new_points(Change& change, const char* verb, const PointSet& before, const PointSet& after,
                    const DiffOptions& options) {
  std::vector<std::string_view> points;
  std::ranges::set_difference(after, before, std::back_inserter(points));
  if (points.empty()) return;
  std::ranges::replace(points, std::string_view(), std::string_view("(outside any point)"));
  add_case_regression(change, concat(verb, " at new points: ",
                                     support::abbreviate_list(
                                         points, options.lists_all_points ? points.size() : 3)));
}

Change compare_cases(const CaseSummary& before, const CaseSummary& after,
                     const DiffOptions& options) {
  auto change = compare_statuses(before.worst->status, after.worst->status);
  change.case_id = after.worst->id;
  if (get_severity(before.worst->status) == 0 && results::is_intermittent(*after.worst)) {
    change.kind = Change::Kind::changed;
    change.fails = false;
    change.description += ", which is intermittent";
  }
  if (change.fails) return change;
  add_new_points(change, "fails", before.failing_points, after.failing_points, options);
  if (before.min_point_count == 0 && is_skipped(before.worst->status)) return change;
  add_new_points(change, "has a known fault", before.nonpassing_points, after.known_fault_points,
                 options);
  add_new_points(change, "skips", before.skipped_points, after.skipped_points, options);
  if (after.min_point_count < before.min_point_count) {
    add_case_regression(
        change, concat("points that ran ", before.min_point_count, " -> ", after.min_point_count));
  }
  return change;
}

}  // namespace

Change compare_statuses(Status before, Status after) {
  Change change{.fails = get_severity(after) > get_severity(before),
                .consequence = case_consequence + get_severity(after)};
  if (before != after) change.description = concat(to_string(before), " -> ", to_string(after));
  if (get_severity(after) == 0 && get_severity(before) > 0) change.kind = Change::Kind::better;
  if (change.fails) change.kind = Change::Kind::worse;
  return change;
}

void add_case_changes(const Report& before, const Report& after, const DiffOptions& options,
                      Diff& diff) {
  auto old_cases = summarize_cases(before);
  for (const auto& [id, summary] : summarize_cases(after)) {
    const auto old_case = old_cases.extract(id);
    diff.cases_compared += old_case.empty() ? 0 : 1;
    auto change =
        !old_case.empty()
            ? compare_cases(old_case.mapped(), summary, options)
            : Change{.kind = Change::Kind::gained,
                     .fails = model::is_failure(summary.worst->status),
                     .consequence = case_consequence,
                     .description = concat("new case: ", to_string(summary.worst->status)),
                     .case_id = summary.worst->id};
    if (!change.description.empty()) diff.changes.push_back(std::move(change));
  }
  for (const auto& [id, summary] : old_cases) {
    const auto& result = *summary.worst;
    diff.changes.push_back(
        {.kind = Change::Kind::lost,
         .fails = result.points > 0 || !is_skipped(result.status),
         .consequence = case_consequence,
         .description = concat("no such case now; was ", to_string(result.status)),
         .case_id = result.id});
  }
}

}  // namespace assay::diff
