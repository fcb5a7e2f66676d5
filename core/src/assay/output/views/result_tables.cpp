#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <assay/output/views/result_tables.hpp>
#include <assay/output/views/views.hpp>
#include <assay/results/launches.hpp>
#include <assay/results/merge.hpp>
#include <assay/results/row_names.hpp>
#include <assay/results/timings.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/text.hpp>

namespace assay::output {

using model::Report;
using results::get_row_name;
using support::append;
using support::concat;
using support::format_duration;

namespace {

/// The status of a limit; empty if its sources agree.
const char* classify_limit(const model::Limit& limit) {
  if (limit.overstated()) return "overstated";
  const auto shortfall = limit.achieved == limit.tried ? std::nullopt : limit.achieved;
  const std::set<Count> values{std::nullopt, limit.kokkos, limit.vendor, shortfall};
  return values.size() > 2 ? "differs" : "";
}

}  // namespace

std::string format_node_subset(const Report& report, std::string_view nodes) {
  const auto complete_count =
      std::ranges::count(report.nodes, model::Node::State::complete, &model::Node::state);
  return std::ranges::count(nodes, ',') + 1 < complete_count
             ? support::abbreviate_list(support::split_list(nodes), 3)
             : "";
}

Table make_limit_table(const Report& report) {
  using enum Column::Kind;
  const auto format_value = [](const Count& count) { return count ? concat(*count) : "?"; };
  std::vector<std::vector<std::string>> rows;
  rows.reserve(report.limits.size());
  for (const auto& limit : report.limits) {
    rows.push_back({limit.backend, limit.name, format_value(limit.kokkos),
                    format_value(limit.vendor), format_value(limit.achieved), classify_limit(limit),
                    format_node_subset(report, limit.node), limit.note});
  }
  return make_table({{"backend", text},
                     {"limit", text},
                     {"kokkos", number},
                     {"vendor", number},
                     {"achieved", number},
                     {"sources", status},
                     {"nodes", text},
                     {"note", text}},
                    std::move(rows));
}

Table make_atomics_table(const Report& report) {
  using enum Column::Kind;
  struct TypeSummary {
    std::set<std::string_view> operations;
    std::map<model::Status, std::set<std::string_view>> operations_by_status;
  };
  std::map<std::pair<std::string_view, std::string_view>, TypeSummary> types;
  for (const auto& cell : report.atomics) {
    auto& summary = types[{cell.backend, cell.type}];
    summary.operations.insert(cell.operation);
    if (cell.status != model::Status::pass)
      summary.operations_by_status[cell.status].insert(cell.operation);
  }
  std::vector<std::vector<std::string>> rows;
  for (const auto& [type, summary] : types) {
    std::string outcome;
    for (const auto& [outcome_status, operations] : summary.operations_by_status) {
      append(outcome, outcome.empty() ? "" : "; ", to_string(outcome_status), ":");
      for (const auto operation : operations) append(outcome, " ", operation);
    }
    rows.push_back({concat(type.first), concat(type.second), concat(summary.operations.size()),
                    outcome.empty() ? "all pass" : outcome});
  }
  return make_table({{"backend", text}, {"type", text}, {"operations", number}, {"result", text}},
                    std::move(rows));
}

Table make_timing_table(const std::vector<model::Timing>& timings) {
  using enum Column::Kind;
  std::vector<std::vector<std::string>> rows;
  std::map<std::string, const model::Timing*> slowest;
  for (const auto& timing : timings) {
    auto*& current = slowest[get_row_name(timing)];
    if (current == nullptr || timing.seconds > current->seconds) current = &timing;
  }
  for (auto& timing : results::pool_timings(timings)) {
    if (const auto& maximum = *slowest[get_row_name(timing)];
        timing.seconds && !maximum.node.empty() && maximum.seconds > timing.seconds)
      append(timing.note, timing.note.empty() ? "" : "; ", "slowest on ", maximum.node, ": ",
             format_duration(*maximum.seconds));
    const bool has_time = timing.verified && timing.seconds;
    const bool has_spread = has_time && timing.low_seconds && timing.high_seconds;
    rows.push_back(
        {get_row_name(timing),
         has_time          ? format_duration(*timing.seconds)
         : timing.verified ? "?"
                           : "unverified",
         has_spread ? concat(format_duration(*timing.low_seconds), " to ",
                             format_duration(*timing.high_seconds))
                    : "-",
         has_time && timing.native_ratio ? concat(std::round(100 * *timing.native_ratio) / 100)
                                         : "-",
         has_time && timing.copy_share ? concat(std::round(100 * *timing.copy_share), "%") : "-",
         timing.note});
  }
  return make_table({{"probe", text},
                     {"time", number},
                     {"spread", number},
                     {"over native", number},
                     {"of copy", number},
                     {"note", text}},
                    std::move(rows));
}

}  // namespace assay::output
