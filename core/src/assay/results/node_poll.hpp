#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include <assay/results/fleet.hpp>

namespace assay::results {

/// For each value of one subject, the comma-separated nodes that have it.
using Votes = std::map<std::string, std::string>;

/// Finds the nodes that differ from the majority.
class NodePoll {
 public:
  /// `nodes` must outlive the poll.
  explicit NodePoll(const std::vector<model::Node>& nodes);

  /// Appends a difference for each value of `subject` but that of the majority. A complete node
  /// with no vote has the value `absent`.
  void count_votes(const std::string& subject, const Votes& votes, bool fails,
                   std::vector<NodeDifference>& differences) const;

  /// Calls count_votes with the values of the environment property `name`.
  void count_property(const char* name, bool fails, std::vector<NodeDifference>& differences) const;

 private:
  const std::vector<model::Node>& m_nodes;
  std::unordered_map<std::string_view, std::size_t> m_indices;
};

}  // namespace assay::results
