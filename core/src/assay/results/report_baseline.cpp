#include <assay/results/report_baseline.hpp>

#include <algorithm>
#include <array>
#include <set>

#include <assay/results/configurations.hpp>
#include <assay/results/launches.hpp>
#include <assay/results/merge.hpp>
#include <assay/results/requests.hpp>
#include <assay/results/timings.hpp>
#include <assay/serialization/report_json.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/sort.hpp>
#include <assay/support/text.hpp>

namespace assay::results {

using model::get_property;
using model::Report;
using support::concat;

namespace {

constexpr std::array<const char*, 2> scope_properties{"run.part", "run.points"};

/// The value of a property that the report or any of its nodes has.
std::string_view find_property(const Report& report, const char* name) {
  auto value = get_property(report.environment, name);
  for (const auto& node : report.nodes) {
    if (value.empty()) value = get_property(node.environment, name);
  }
  return value;
}

void normalize_configuration(Report& report, bool keep_launch_times) {
  for (const char* name : scope_properties) {
    if (const std::string value(find_property(report, name)); !value.empty())
      report.environment[name] = value;
  }
  report.environment = get_stable_properties(report.environment);
  report.nodes.clear();
  for (auto& result : report.cases) {
    result.seconds = 0;
    result.rerun = result.node = "";
    for (auto& finding : result.findings) finding.message.clear();
  }
  for (auto& request : report.requests) request.node.clear();
  for (auto& limit : report.limits) limit.node.clear();
  for (auto& cell : report.atomics) cell.node.clear();
  for (auto& kernel : report.kernels) kernel.file.clear();
  deduplicate_rows(report);
  support::sort_by(report.cases, [](const model::CaseResult& result) { return result.id; });
  report.timings = pool_timings(report.timings);

  for (auto& row : report.launches) {
    row.kernel.file.clear();
    if (keep_launch_times) continue;
    row.seconds.reset();
    row.timed_count = 0;
  }
  combine_launches(report.launches);
  support::sort_by(report.launches, [](const model::LaunchStatistics& row) {
    std::string identity;
    serialization::append_launch_identity(identity, row);
    return identity;
  });
}

/// Returns what `stored` covers and `report` did not select, or an empty string. A case that the
/// test program no longer has is not such a loss.
std::string find_lost_coverage(const Report& report, const Report& stored) {
  for (const char* name : scope_properties) {
    const auto value = find_property(report, name);
    if (!value.empty() && value != get_property(stored.environment, name))
      return concat("it is limited by ", name, " = \"", value, "\"");
  }
  if (get_property(stored.environment, "run.tier") == "full" &&
      find_property(report, "run.tier") == "default")
    return "it is of the default tier, and the baseline of the full tier";
  for (const auto& [is_lost, list] :
       {std::pair(report.timings.empty() && !stored.timings.empty(), "timings"),
        {report.launches.empty() && !stored.launches.empty(), "launches"},
        {report.kernels.empty() && !stored.kernels.empty(), "kernels"}}) {
    if (is_lost && report.cases.size() >= stored.cases.size())
      return concat("it has no ", list, ", and the baseline has some");
  }
  std::set<std::string_view> ids, backends;
  for (const auto& result : report.cases) {
    ids.insert(result.id);
    backends.insert(result.backend);
  }
  const auto omitted = audit_requests(report).omitted_cases;
  std::vector<std::string_view> lost;
  for (const auto& result : stored.cases) {
    const bool was_not_selected = report.requests.empty() || omitted.contains(result.id) ||
                                  !backends.contains(result.backend);
    if (was_not_selected && !ids.contains(result.id)) lost.push_back(result.id);
  }
  if (lost.empty()) return {};
  return concat("it lacks ", support::format_count(lost.size(), "case"), " of the baseline (",
                support::abbreviate_list(lost, 3), ")");
}

}  // namespace

model::Environment get_stable_properties(model::Environment environment) {
  constexpr std::array<std::string_view, 8> stable{
      "assay.version", "bench.*.side", "device.driver", "device.runtime",
      "run.tier",      "run.part",     "run.points",    "trace.program"};
  std::erase_if(environment, [&](const auto& property) {
    return !is_identity_property(property.first) && std::ranges::none_of(stable, [&](auto name) {
      return support::matches_pattern(name, property.first);
    });
  });
  return environment;
}

Report make_baseline(Report report, bool keep_launch_times) {
  auto parts = split_configurations(std::move(report));
  for (auto& part : parts) normalize_configuration(part, keep_launch_times);
  return join_configurations(std::move(parts));
}

std::string find_baseline_rejection_reason(const Report& report, const Report* stored) {
  if (const auto problems = find_completeness_problems(report); !problems.empty())
    return "the report is incomplete: " + support::join(problems, "; ");
  if (is_empty(report)) return "the report has nothing in it";
  if (stored == nullptr) return {};

  const auto parts = split_configurations(report);
  const auto stored_parts = split_configurations(*stored);
  std::string loss;
  if (parts.size() < stored_parts.size()) {
    loss = concat("it has ", support::format_count(parts.size(), "configuration"),
                  ", and the baseline ", stored_parts.size());
  }
  for (const auto& [before, after] : pair_configurations(stored_parts, parts)) {
    if (!loss.empty() || after == nullptr) continue;
    if (before != nullptr) {
      loss = find_lost_coverage(*after, *before);
    } else if (parts.size() == stored_parts.size()) {  // it replaces one, and which is unknown
      const auto covers = [&part = *after](const Report& candidate) {
        return find_lost_coverage(part, candidate).empty();
      };
      if (std::ranges::none_of(stored_parts, covers))
        loss = "a new configuration covers less than each of the baseline's";
    }
  }
  if (loss.empty()) return {};
  return concat("the report is partial: ", loss,
                "; delete the baseline first to replace it anyway");
}

}  // namespace assay::results
