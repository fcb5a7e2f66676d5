#include <assay/diff/diff.hpp>

#include <algorithm>
#include <iterator>
#include <set>

#include <assay/diff/case_diff.hpp>
#include <assay/diff/device_sheet_diff.hpp>
#include <assay/diff/kernel_diff.hpp>
#include <assay/diff/launch_diff.hpp>
#include <assay/diff/timing_diff.hpp>
#include <assay/results/configurations.hpp>
#include <assay/results/requests.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/error.hpp>
#include <assay/support/sort.hpp>
#include <assay/support/text.hpp>

namespace assay::diff {

using model::Report;
using support::concat;

namespace {

std::string describe_contents(const Report& report) {
  std::set<std::string_view> targets;
  for (const auto& kernel : report.kernels) targets.insert(kernel.target);
  auto text = concat(report.cases.size(), " cases and ", report.kernels.size(), " kernels");
  for (const auto target : targets)
    support::append(text, target == *targets.begin() ? " for " : ", ", target);
  if (!report.launches.empty()) text += ", and a trace";
  return text;
}

Change make_report_regression(std::string description) {
  return {.kind = Change::Kind::worse,
          .fails = true,
          .consequence = 2 * case_consequence,
          .description = std::move(description),
          .case_id = "(report)"};
}

/// An incomplete report fails, because its missing rows could contain any regression.
void add_completeness_changes(const Report& report, std::string_view side, Diff& diff) {
  const auto problems = results::find_completeness_problems(report);
  if (problems.empty()) return;
  diff.changes.push_back(make_report_regression(
      concat("the ", side, " report is incomplete: ", support::join(problems, "; "))));
}

Diff compare_configuration(const Report& before, const Report& after, const DiffOptions& options) {
  Diff diff;
  add_kernel_changes(before, after, options, diff);
  const bool lost_machine_code = diff.kernels_without_metrics > 0 && diff.fails();
  add_case_changes(before, after, options, diff);
  add_label_changes(before, after, options, diff);
  add_timing_changes(before, after, options, diff);
  add_sheet_changes(before, after, diff);
  diff.disjoint = diff.kernels_compared + diff.cases_compared + diff.labels_compared +
                          diff.timings_compared + diff.sheet_entries_compared ==
                      0 &&
                  !lost_machine_code;
  add_completeness_changes(before, "old", diff);
  add_completeness_changes(after, "new", diff);
  return diff;
}

void accumulate_diff(Diff& total, Diff part, const std::string& configuration) {
  for (auto& change : part.changes)
    total.changes.emplace_back(std::move(change)).configuration = configuration;
  for (const auto count :
       {&Diff::kernels_compared, &Diff::kernels_without_metrics, &Diff::cases_compared,
        &Diff::labels_compared, &Diff::timings_compared, &Diff::sheet_entries_compared})
    total.*count += part.*count;
  for (const auto sum : {&Totals::spilling_kernels, &Totals::private_bytes, &Totals::registers}) {
    total.before.*sum += part.before.*sum;
    total.after.*sum += part.after.*sum;
  }
}

Diff compare_by_configuration(const Report& before, const Report& after,
                              const DiffOptions& options) {
  const auto old_parts =
      std::make_shared<std::vector<Report>>(results::split_configurations(before));
  const auto new_parts =
      std::make_shared<std::vector<Report>>(results::split_configurations(after));
  const auto old_names = results::name_configurations(*old_parts);
  const auto new_names = results::name_configurations(*new_parts);
  Diff diff;
  diff.owned_reports = {{old_parts, old_parts->data()}, {new_parts, new_parts->data()}};
  for (const auto& [old_part, new_part] : results::pair_configurations(*old_parts, *new_parts)) {
    const bool use_old_name = new_part == nullptr || (old_part != nullptr && new_names.size() == 1);
    const auto& name = use_old_name ? old_names[old_part - old_parts->data()]
                                    : new_names[new_part - new_parts->data()];
    Diff part;
    if (new_part == nullptr) {
      part.changes = {make_report_regression("no such configuration now")};
    } else if (old_part == nullptr) {
      part.changes = {{.kind = Change::Kind::gained,
                       .description = "new configuration, with nothing to compare it with",
                       .case_id = "(report)"}};
      add_completeness_changes(*new_part, "new", part);
      Diff gained;
      add_case_changes({}, *new_part, options, gained);
      std::ranges::copy_if(gained.changes, std::back_inserter(part.changes), &Change::fails);
    } else if (part = compare_configuration(*old_part, *new_part, options); part.disjoint) {
      part.changes.push_back(make_report_regression("the two sides have nothing in common"));
    }
    accumulate_diff(diff, std::move(part), name);
  }
  return diff;
}

}  // namespace

void Change::add_text(std::string_view text) {
  support::append(description, description.empty() ? "" : ", ", text);
}

void Change::add_regressed_metric(std::string_view key) {
  if (std::ranges::count(regressed_metrics, key) == 0) regressed_metrics.push_back(key);
}

bool Diff::fails() const { return std::ranges::any_of(changes, &Change::fails); }

Diff compare_reports(const Report& before, const Report& after, const DiffOptions& options) {
  auto diff = before.configurations.empty() && after.configurations.empty()
                  ? compare_configuration(before, after, options)
                  : compare_by_configuration(before, after, options);
  if (options.gate_on_time && diff.timings_compared == 0 && !diff.fails()) {
    throw Error(
        "--gate-on-time cannot apply: no timing, and no label with a time, is on both sides");
  }
  support::sort_by(diff.changes, [&](const Change& change) {
    const auto kind = diff.ranked_by_time ? Change::Kind::changed : change.kind;
    return std::tuple(!change.fails, kind, -change.consequence);
  });
  return diff;
}

Diff diff_reports(const Report& before, const Report& after, const DiffOptions& options) {
  auto diff = compare_reports(before, after, options);
  if (!diff.disjoint) return diff;
  throw Error(
      concat("nothing to compare: no case, label, timing or kernel with metrics is on both sides (",
             describe_contents(before), " against ", describe_contents(after), ")"));
}

}  // namespace assay::diff
