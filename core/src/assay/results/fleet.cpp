#include <assay/results/fleet.hpp>

#include <algorithm>
#include <map>

#include <assay/results/case_status.hpp>
#include <assay/results/node_poll.hpp>
#include <assay/results/row_names.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/text.hpp>

namespace assay::results {

using model::CaseResult;
using model::Status;

namespace {

using VotesBySubject = std::map<std::string, Votes>;

template <class Row>
void add_vote(VotesBySubject& votes, const std::string& subject, std::string_view value,
              const Row& row) {
  if (!row.node.empty()) support::append(votes[subject][support::concat(value)], row.node, ',');
}

/// Nodes on which a case has one status can still skip, or have known faults at, different points.
void add_point_votes(VotesBySubject& votes, const std::vector<const CaseResult*>& results) {
  std::map<std::string_view, std::map<const CaseResult*, Status>> statuses_by_point;
  for (const auto* result : results) {
    for (const auto& finding : result->findings) {
      if (get_severity(finding.status) == 1 && !finding.intermittent)
        statuses_by_point[finding.point][result] = finding.status;
    }
  }
  for (const auto& [point, statuses] : statuses_by_point) {
    const auto subject =
        support::concat(results[0]->id, point.empty() ? " outside its points" : " at ", point);
    for (const auto* result : results) {
      const auto found = statuses.find(result);
      add_vote(votes, subject, found == statuses.end() ? "ran" : to_string(found->second), *result);
    }
  }
}

/// An intermittent fault counts as a pass. Only a case knows whether a fault is intermittent, so
/// the known faults of the atomics are left to their case.
VotesBySubject collect_votes(const model::Report& report) {
  VotesBySubject votes;
  std::map<std::string, std::vector<const CaseResult*>> results_by_id;
  for (const auto& result : report.cases) {
    add_vote(votes, result.id, to_string(is_intermittent(result) ? Status::pass : result.status),
             result);
    results_by_id[result.id].push_back(&result);
  }
  for (const auto& [id, results] : results_by_id) {
    if (results.size() > 1 && votes.contains(id) && votes.at(id).size() == 1)
      add_point_votes(votes, results);
  }
  for (const auto& limit : report.limits)
    add_vote(votes, get_row_name(limit), format_limit_values(limit), limit);
  for (const auto& cell : report.atomics) {
    add_vote(votes, get_row_name(cell),
             to_string(cell.status == Status::known_fault ? Status::pass : cell.status), cell);
  }
  for (const auto& timing : report.timings)
    add_vote(votes, get_row_name(timing), timing.verified ? "verified" : "unverified", timing);
  return votes;
}

}  // namespace

std::vector<NodeDifference> find_result_differences(const model::Report& report) {
  std::vector<NodeDifference> differences;
  if (report.nodes.empty()) return differences;
  const NodePoll poll(report.nodes);
  for (const auto& [subject, votes] : collect_votes(report))
    poll.count_votes(subject, votes, true, differences);
  return differences;
}

std::set<std::string_view> get_differing_nodes(const std::vector<NodeDifference>& differences,
                                               NodeDifference::Kind kind) {
  std::set<std::string_view> nodes;
  for (const auto& difference : differences) {
    if (difference.kind != kind) continue;
    for (const auto name : support::split_list(difference.nodes)) nodes.insert(name);
  }
  return nodes;
}

}  // namespace assay::results
