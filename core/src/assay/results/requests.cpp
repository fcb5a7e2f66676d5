#include <assay/results/requests.hpp>

#include <algorithm>
#include <iterator>
#include <unordered_map>
#include <unordered_set>

#include <assay/results/case_status.hpp>
#include <assay/results/configurations.hpp>
#include <assay/results/launches.hpp>
#include <assay/support/text.hpp>

namespace assay::results {
namespace {

using NodeSet = std::unordered_set<std::string_view>;

/// The nodes of a row. A row of a single machine has one, with an empty name.
std::vector<std::string_view> get_row_nodes(std::string_view list) {
  return list.empty() ? std::vector{list} : support::split_list(list);
}

std::vector<std::string_view> find_absent_nodes(std::string_view expected, const NodeSet& actual) {
  auto nodes = get_row_nodes(expected);
  std::erase_if(nodes, [&](std::string_view node) { return actual.contains(node); });
  return nodes;
}

}  // namespace

RequestAudit audit_requests(const model::Report& report) {
  std::unordered_map<std::string_view, NodeSet> nodes_by_case, nodes_by_running_backend;
  for (const auto& result : report.cases) {
    const auto nodes = get_row_nodes(result.node);
    nodes_by_case[result.id].insert(nodes.begin(), nodes.end());
    auto& running = nodes_by_running_backend[result.backend];
    if (has_run(result)) running.insert(nodes.begin(), nodes.end());
  }
  RequestAudit audit;
  for (const auto& request : report.requests) {
    for (const auto& id : request.omitted_cases) {
      if (!nodes_by_case.contains(id)) audit.omitted_cases.insert(id);
    }
    for (const auto& backend : request.omitted_backends) {
      if (!nodes_by_running_backend.contains(backend)) audit.omitted_backends.insert(backend);
    }
  }
  for (const auto& [backend, nodes] : nodes_by_running_backend) {
    if (nodes.empty()) audit.idle_backends.emplace(backend);
  }
  for (const auto& request : report.requests) {
    for (const auto& id : request.cases) {
      const auto absent = find_absent_nodes(request.node, nodes_by_case[id]);
      if (!absent.empty()) audit.missing_cases[support::join(absent, ",")].insert(id);
    }
    for (const auto& backend : request.backends) {
      if (!find_absent_nodes(request.node, nodes_by_running_backend[backend]).empty())
        audit.idle_backends.insert(backend);
    }
  }
  return audit;
}

std::vector<std::string> find_completeness_problems(const model::Report& report) {
  std::vector<std::string> problems;
  if (!report.configurations.empty()) {
    for (const auto& part : split_configurations(report))
      std::ranges::move(find_completeness_problems(part), std::back_inserter(problems));
    return problems;
  }
  problems = find_trace_problems(report);
  const auto audit = audit_requests(report);
  for (const auto& [nodes, ids] : audit.missing_cases)
    problems.push_back("no result for " + support::abbreviate_list({ids.begin(), ids.end()}, 3));
  if (!report.requests.empty() && !audit.idle_backends.empty())
    problems.push_back("no case ran for " + support::join(audit.idle_backends));
  if (problems.empty() && !report.complete)
    problems.emplace_back("its run did not finish, or an input was unreadable");
  return problems;
}

}  // namespace assay::results
