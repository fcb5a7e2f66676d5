#include <assay/results/node_poll.hpp>

#include <algorithm>

#include <assay/support/concat.hpp>
#include <assay/support/text.hpp>

namespace assay::results {

using support::concat;

NodePoll::NodePoll(const std::vector<model::Node>& nodes) : m_nodes(nodes) {
  for (const auto& node : nodes) m_indices.emplace(node.name, m_indices.size());
}

void NodePoll::count_votes(const std::string& subject, const Votes& votes, bool fails,
                           std::vector<NodeDifference>& differences) const {
  std::vector<std::string> node_values(m_nodes.size());
  for (const auto& [value, list] : votes) {
    for (const auto name : support::split_list(list)) {
      const auto index = m_indices.find(name);
      if (index == m_indices.end()) continue;
      auto& node_value = node_values[index->second];
      if (node_value != value)
        support::append(node_value, node_value.empty() ? "" : " and ", value);
    }
  }
  std::map<std::string_view, std::vector<std::string_view>> nodes_by_value;
  std::size_t voter_count = 0;
  for (std::size_t i = 0; i < m_nodes.size(); ++i) {
    // A node that did not finish is reported once, and not for each missing result.
    if (node_values[i].empty() && m_nodes[i].state != model::Node::State::complete) continue;
    nodes_by_value[node_values[i].empty() ? std::string_view("absent") : node_values[i]].push_back(
        m_nodes[i].name);
    ++voter_count;
  }
  const auto majority = std::ranges::find_if(
      nodes_by_value, [&](const auto& group) { return 2 * group.second.size() > voter_count; });
  const bool has_majority = majority != nodes_by_value.end();
  using enum NodeDifference::Kind;
  const auto failing_kind = has_majority ? minority : no_majority;
  for (auto group = nodes_by_value.begin(); group != nodes_by_value.end(); ++group) {
    if (group == majority) continue;
    differences.push_back({subject, concat(group->first), support::join(group->second, ","),
                           has_majority ? concat(majority->first) : "",
                           fails ? failing_kind : informational});
  }
}

void NodePoll::count_property(const char* name, bool fails,
                              std::vector<NodeDifference>& differences) const {
  Votes votes;
  for (const auto& node : m_nodes) {
    if (const auto value = model::get_property(node.environment, name); !value.empty())
      support::append(votes[concat(value)], node.name, ',');
  }
  count_votes(name, votes, fails, differences);
}

}  // namespace assay::results
