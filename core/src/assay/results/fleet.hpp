#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include <assay/model/report.hpp>

namespace assay::results {

/// A set of nodes whose value for `subject` differs from that of the other nodes.
struct NodeDifference {
  /// All but `informational` fail the report.
  enum class Kind { minority, no_majority, fewer_devices, stale, informational };

  std::string subject;  ///< a case, a point, a row of the device sheet, a timing or a property
  std::string value;
  std::string nodes;     ///< comma-separated
  std::string expected;  ///< the value of the other nodes; empty if they have no majority
  Kind kind = Kind::minority;

  bool fails() const { return kind != Kind::informational; }
};

/// Compares the results of the nodes of one configuration. With no majority, all values are listed.
std::vector<NodeDifference> find_result_differences(const model::Report& report);

/// Compares the drivers, device counts and runs of the nodes of all `configurations`.
std::vector<NodeDifference> find_platform_differences(
    std::span<const model::Report> configurations);

/// The nodes that have a difference of this kind.
std::set<std::string_view> get_differing_nodes(const std::vector<NodeDifference>& differences,
                                               NodeDifference::Kind kind);

}  // namespace assay::results
