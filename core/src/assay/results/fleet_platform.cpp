// Compares the environments of the nodes of a fleet.

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <limits>
#include <map>
#include <optional>

#include <assay/results/environment.hpp>
#include <assay/results/fleet.hpp>
#include <assay/results/node_poll.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/sort.hpp>

namespace assay::results {

using model::get_property;
using model::Node;
using model::Report;
using support::concat;

namespace {

/// Reports with no common `run.id` are of different runs if they started further apart than this.
constexpr std::time_t max_start_gap_seconds = 6 * 3600;

/// The nodes that reported, each with the properties of its configuration. Names are distinct.
std::vector<Node> collect_nodes(const std::vector<const Report*>& configurations) {
  std::map<std::string_view, Node> by_name;
  for (const auto* report : configurations) {
    for (const auto& node : report->nodes) {
      if (node.state != Node::State::complete && node.state != Node::State::incomplete) continue;
      auto& merged = by_name.try_emplace(node.name, Node{node.name, node.state}).first->second;
      model::Environment own;
      for (const char* name : {"device.driver", "device.count", "device.runtime", "run.tier",
                               "run.id", "run.started"}) {
        auto value = get_property(node.environment, name);
        if (value.empty()) value = get_property(report->environment, name);
        if (!value.empty()) own[name] = value;
      }
      merge_properties(merged.environment, own);
    }
  }
  std::vector<Node> nodes;
  nodes.reserve(by_name.size());
  for (auto& [name, node] : by_name) nodes.push_back(std::move(node));
  return nodes;
}

void compare_device_counts(const std::vector<Node>& nodes,
                           std::vector<NodeDifference>& differences) {
  std::map<long, std::string> nodes_by_count;
  for (const auto& node : nodes) {
    for (const auto value : get_property_values(node.environment, "device.count")) {
      auto& list = nodes_by_count[std::strtol(std::string(value).c_str(), nullptr, 10)];
      support::append(list, list.empty() ? "" : ",", node.name);
    }
  }
  for (const auto& [count, list] : nodes_by_count) {
    const auto max_count = nodes_by_count.rbegin()->first;
    if (count == max_count) break;
    differences.push_back({"device.count", concat(count), list, concat(max_count),
                           NodeDifference::Kind::fewer_devices});
  }
}

struct NodeRun {
  std::time_t start_time;
  std::string_view start_text;
  std::string_view id;
  std::string_view node;
};

/// The run of the node with the median start time is the reference. A report of an earlier run is
/// stale. One of a later run, as after a node was repaired, is only listed.
void compare_runs(const std::vector<Node>& nodes, std::vector<NodeDifference>& differences) {
  std::vector<NodeRun> runs;
  for (const auto& node : nodes) {
    for (const auto text : get_property_values(node.environment, "run.started")) {
      std::tm time{};
      if (strptime(std::string(text).c_str(), "%Y-%m-%dT%H:%M:%S", &time) != nullptr)
        runs.push_back({timegm(&time), text, get_property(node.environment, "run.id"), node.name});
    }
  }
  if (runs.empty()) return;
  support::sort_by(runs, [](const NodeRun& run) { return run.start_time; });
  const auto& reference = runs[runs.size() / 2];
  for (const auto& run : runs) {
    const bool have_ids = !run.id.empty() && !reference.id.empty();
    const bool is_far = std::abs(run.start_time - reference.start_time) > max_start_gap_seconds;
    if (have_ids ? run.id == reference.id : !is_far) continue;
    using enum NodeDifference::Kind;
    const auto format_run = [](const NodeRun& described) {
      return concat(described.start_text, described.id.empty() ? "" : " in ", described.id);
    };
    differences.push_back({"run.started", format_run(run), concat(run.node), format_run(reference),
                           run.start_time <= reference.start_time ? stale : informational});
  }
}

}  // namespace

std::vector<NodeDifference> find_platform_differences(std::span<const Report> configurations) {
  std::map<std::string_view, std::vector<const Report*>> by_device;
  std::vector<const Report*> all;
  for (const auto& report : configurations) {
    by_device[get_property(report.environment, "device.name")].push_back(&report);
    all.push_back(&report);
  }
  std::vector<NodeDifference> differences;
  for (const auto& [device, reports] : by_device) {
    const auto nodes = collect_nodes(reports);
    const NodePoll poll(nodes);
    poll.count_property("device.driver", true, differences);
    compare_device_counts(nodes, differences);
    poll.count_property("device.runtime", false, differences);
  }
  const auto nodes = collect_nodes(all);
  NodePoll(nodes).count_property("run.tier", false, differences);
  if (nodes.size() > 1) compare_runs(nodes, differences);
  return differences;
}

}  // namespace assay::results
