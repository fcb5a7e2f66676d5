#include <assay/results/merge.hpp>

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

#include <assay/model/trace_properties.hpp>
#include <assay/results/configurations.hpp>
#include <assay/results/environment.hpp>
#include <assay/results/launches.hpp>
#include <assay/results/row_names.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/text.hpp>

namespace assay::results {

using model::Node;
using model::Report;

namespace {

/// A trace belongs to no node, because its ranks are summed.
bool is_trace_only(const Report& report) {
  return report.environment.contains(trace_properties::processes) && report.cases.empty() &&
         report.timings.empty() && report.nodes.empty();
}

/// The name of the one machine that `report` is from, or an empty string.
std::string get_machine_name(const Report& report) {
  if (!report.nodes.empty() || is_trace_only(report)) return {};
  std::string name(model::get_property(report.environment, "host.node"));
  if (name.empty()) name = model::get_property(report.environment, "host.name");
  std::ranges::replace(name, ',', '_');
  return name;
}

bool spans_machines(const std::vector<Report>& parts) {
  std::set<std::string> names;
  for (const auto& part : parts) {
    if (!part.nodes.empty()) return true;
    names.insert(get_machine_name(part));
  }
  names.erase("");
  return names.size() > 1;
}

/// Adds a node to a report of one machine, and moves a report's per-machine properties to its
/// nodes.
void assign_nodes(Report& part) {
  if (const auto name = get_machine_name(part); !name.empty()) {
    part.nodes = {{name, part.complete ? Node::State::complete : Node::State::incomplete}};
    const auto set_node = [&](auto& rows) {
      for (auto& row : rows) row.node = name;
    };
    set_node(part.cases), set_node(part.limits), set_node(part.atomics), set_node(part.timings);
    set_node(part.requests);
  }
  if (part.nodes.empty()) return;
  const auto is_report_wide = [](const auto& property) {
    return property.first.starts_with("trace.") || property.first.starts_with("assay.") ||
           is_identity_property(property.first);
  };
  for (auto& node : part.nodes) {
    if (node.state == Node::State::complete || node.state == Node::State::incomplete)
      node.environment.insert(part.environment.begin(), part.environment.end());
    std::erase_if(node.environment, is_report_wide);
  }
  const bool strict = is_strict(part.environment);
  std::erase_if(part.environment, std::not_fn(is_report_wide));
  if (strict) part.environment["run.strict"] = "yes";
}

/// Removes the record of an expected node that has reported, in whichever configuration.
void remove_reported_missing_nodes(std::vector<Report>& parts) {
  std::set<std::string> reported;
  for (const auto& part : parts) {
    for (const auto& node : part.nodes) {
      if (node.state != Node::State::missing) reported.insert(node.name);
    }
  }
  for (auto& part : parts) {
    std::erase_if(part.nodes, [&](const Node& node) {
      return node.state == Node::State::missing && reported.contains(node.name);
    });
  }
}

/// Merges the `rows` that differ only in `node` and `seconds`. Equal rows must have equal keys.
template <class Row, class KeyFunction>
void deduplicate(std::vector<Row>& rows, const KeyFunction& get_key) {
  std::vector<Row> kept;
  std::vector<std::pair<std::string, double>> sums;  // the nodes and the time of each kept row
  std::unordered_map<std::string, std::vector<std::size_t>> indices;
  for (auto& row : rows) {
    std::string node;
    double seconds = 0;
    if constexpr (requires { row.node; }) node = std::exchange(row.node, {});
    if constexpr (requires { row.seconds; }) seconds = std::exchange(row.seconds, 0);
    auto& candidates = indices[get_key(row)];
    auto equal_row =
        std::ranges::find_if(candidates, [&](std::size_t i) { return kept[i] == row; });
    if (equal_row == candidates.end()) {
      equal_row = candidates.insert(equal_row, kept.size());
      kept.push_back(std::move(row));
      sums.emplace_back();
    }
    if (!node.empty()) support::append(sums[*equal_row].first, node, ',');
    sums[*equal_row].second = std::max(sums[*equal_row].second, seconds);
  }
  for (std::size_t i = 0; i < kept.size(); ++i) {
    if constexpr (requires { kept[i].node; }) kept[i].node = support::sort_list(sums[i].first);
    if constexpr (requires { kept[i].seconds; }) kept[i].seconds = sums[i].second;
  }
  rows = std::move(kept);
}

template <class Row>
void concatenate_rows(std::vector<Report>& parts, std::vector<Row> Report::* list, Report& merged) {
  auto& rows = merged.*list;
  std::size_t count = 0;
  for (const auto& part : parts) count += (part.*list).size();
  for (auto& part : parts) {
    if ((part.*list).size() == count) return rows.swap(part.*list);
    rows.reserve(count);
    std::ranges::move(part.*list, std::back_inserter(rows));
  }
}

/// Merges parts of one configuration.
Report merge_configuration(std::vector<Report> parts) {
  Report merged;
  model::Environment trace_properties;
  std::map<std::string, Node> nodes;
  for (auto& part : parts) {
    for (const auto& node : part.nodes) {
      auto& kept = nodes.try_emplace(node.name, Node{node.name}).first->second;
      kept.state = std::max(kept.state, node.state);
      if (kept.problem.empty()) kept.problem = node.problem;
      merge_properties(kept.environment, node.environment);
    }
    merged.complete &= part.complete;
    merge_traces(merged, part);
    if (is_trace_only(part)) {  // the hosts of its ranks are not those of the report
      trace_properties.insert(part.environment.begin(), part.environment.end());
      std::erase_if(part.environment,
                    [](const auto& property) { return !property.first.starts_with("trace."); });
    }
    merge_properties(merged.environment, part.environment);
  }
  concatenate_rows(parts, &Report::cases, merged);
  concatenate_rows(parts, &Report::kernels, merged);
  concatenate_rows(parts, &Report::limits, merged);
  concatenate_rows(parts, &Report::atomics, merged);
  concatenate_rows(parts, &Report::timings, merged);
  concatenate_rows(parts, &Report::requests, merged);
  for (auto& [name, node] : nodes) {
    merged.complete &= node.state == Node::State::complete;
    merged.nodes.push_back(std::move(node));
  }
  merge_properties(merged.environment, extract_shared_properties(merged.nodes));
  for (const auto& property : trace_properties) {
    if (!property.first.starts_with("trace.") && merged.nodes.empty())
      merged.environment.insert(property);
  }
  if (!merged.nodes.empty()) deduplicate_rows(merged);
  return merged;
}

}  // namespace

Report merge_reports(std::vector<Report> parts) {
  std::vector<Report> single_parts;
  for (auto& part : parts)
    std::ranges::move(split_configurations(std::move(part)), std::back_inserter(single_parts));
  if (spans_machines(single_parts)) {
    for (auto& part : single_parts) assign_nodes(part);
    remove_reported_missing_nodes(single_parts);
  }
  std::vector<Report> configurations;
  for (auto& group : group_by_configuration(std::move(single_parts)))
    configurations.push_back(merge_configuration(std::move(group)));
  // Parts with no identity and no content, such as an empty scan, do not form a configuration.
  const auto is_blank = [](const Report& report) {
    return is_empty(report) && report.nodes.empty() && report.requests.empty() &&
           !report.environment.contains(trace_properties::processes) &&
           get_identity(report.environment).empty();
  };
  if (configurations.size() > 1 && is_blank(configurations.back())) {
    const bool complete = configurations.back().complete;
    configurations.pop_back();
    for (auto& configuration : configurations) configuration.complete &= complete;
  }
  return join_configurations(std::move(configurations));
}

bool is_empty(const Report& report) {
  return report.cases.empty() && report.kernels.empty() && report.launches.empty() &&
         report.limits.empty() && report.atomics.empty() && report.timings.empty();
}

void deduplicate_rows(Report& report) {
  deduplicate(report.cases, [](const model::CaseResult& result) {
    auto key = result.id + result.rerun;
    for (const auto& finding : result.findings)
      support::append(key, finding.point, finding.message);
    return key;
  });
  deduplicate(report.requests,
              [](const model::RunRequest& request) { return support::join(request.cases); });
  deduplicate(report.kernels, [](const Kernel& kernel) { return kernel.name; });
  deduplicate(report.limits, [](const model::Limit& limit) { return get_row_name(limit); });
  deduplicate(report.atomics, [](const model::AtomicCell& cell) { return get_row_name(cell); });
}

}  // namespace assay::results
