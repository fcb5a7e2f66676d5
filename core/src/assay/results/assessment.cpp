#include <assay/results/assessment.hpp>

#include <algorithm>
#include <map>
#include <set>

#include <assay/results/case_status.hpp>
#include <assay/results/configurations.hpp>
#include <assay/results/environment.hpp>
#include <assay/results/launches.hpp>
#include <assay/results/merge.hpp>
#include <assay/results/row_names.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/text.hpp>

namespace assay::results {

using model::Node;
using support::concat;

namespace {

void add_reason(Assessment& assessment, std::size_t count, const char* singular,
                const char* plural) {
  if (count > 0) assessment.reasons.push_back(concat(count, " ", count == 1 ? singular : plural));
}

void assess_results(Assessment& assessment) {
  const auto& report = assessment.report;
  std::set<std::string> cases, cells, timings;
  for (const auto& result : report.cases) {
    if (assessment.fails(result)) cases.insert(result.id);
    assessment.untested_point_count +=
        std::ranges::count_if(result.findings, [](const model::Finding& finding) {
          return finding.status == model::Status::skip &&
                 finding.message.starts_with(not_tested_prefix);
        });
  }
  for (const auto& cell : report.atomics) {
    if (assessment.fails(cell.status)) cells.insert(get_row_name(cell));
  }
  for (const auto& timing : report.timings) {
    if (!timing.verified) timings.insert(get_row_name(timing));
  }
  LaunchTotal failed;
  for (const auto& row : report.launches) {
    if (row.failed()) failed.add(row);
  }
  add_reason(assessment, cases.size(), "case fails", "cases fail");
  add_reason(assessment, cells.size(), "atomic operation fails", "atomic operations fail");
  add_reason(assessment, failed.count, "launch failed", "launches failed");
  add_reason(assessment, timings.size(), "timing is unverified", "timings are unverified");
  add_reason(assessment, std::ranges::count(report.kernels, CodeKind::unread, &Kernel::code),
             "input could not be read", "inputs could not be read");
  assessment.trace_problems = find_trace_problems(report);
  if (!assessment.trace_problems.empty()) assessment.reasons.emplace_back("the trace cannot pass");
}

/// Appends a message for each value of `property` in the report or its nodes.
void append_property_messages(const model::Report& report, const char* property, const char* prefix,
                              std::vector<std::string>& messages) {
  if (const auto shared = model::get_property(report.environment, property); !shared.empty())
    messages.push_back(concat(prefix, shared));
  std::map<std::string_view, std::string> nodes_by_value;
  for (const auto& node : report.nodes) {
    if (const auto value = model::get_property(node.environment, property); !value.empty())
      support::append(nodes_by_value[value], node.name, ',');
  }
  for (const auto& [value, nodes] : nodes_by_value)
    messages.push_back(
        concat(prefix, value, " (on ", support::abbreviate_list(support::split_list(nodes)), ")"));
}

void assess_requests(Assessment& assessment) {
  const auto& audit = assessment.requests = audit_requests(assessment.report);
  std::set<std::string_view> missing;
  for (const auto& [nodes, ids] : audit.missing_cases) missing.insert(ids.begin(), ids.end());
  add_reason(assessment, missing.size(), "requested case has no result",
             "requested cases have no result");
  add_reason(assessment, audit.idle_backends.size(), "backend ran no case", "backends ran no case");

  auto& omissions = assessment.omissions;
  append_property_messages(assessment.report, "run.part",
                           "only a part of the suite was built: ", omissions);
  append_property_messages(assessment.report, "run.points", "only some points ran: ", omissions);
  if (!audit.omitted_backends.empty())
    omissions.push_back("no case was built for: " + support::join(audit.omitted_backends));
  if (const auto count = audit.omitted_cases.size(); count > 0) {
    omissions.push_back(concat(
        count, count == 1 ? " case was" : " cases were", " not selected: ",
        support::abbreviate_list({audit.omitted_cases.begin(), audit.omitted_cases.end()}, 5)));
  }
}

void assess_node_states(Assessment& assessment) {
  using enum Node::State;
  const auto& report = assessment.report;
  const auto count_nodes = [&](Node::State state) {
    return std::ranges::count(report.nodes, state, &Node::state);
  };
  const auto reason_count = assessment.reasons.size();
  add_reason(assessment, count_nodes(missing), "node never reported", "nodes never reported");
  add_reason(assessment, count_nodes(incomplete), "node's report is incomplete",
             "nodes' reports are incomplete");
  add_reason(assessment, count_nodes(unreadable), "node's report is unreadable",
             "nodes' reports are unreadable");
  if (assessment.reasons.size() > reason_count) return;
  if (is_empty(report)) assessment.reasons.emplace_back("the report has nothing in it");
  if (!report.complete && assessment.trace_problems.empty())
    assessment.reasons.emplace_back("the report is incomplete");
}

void assess_differences(Assessment& assessment, std::vector<NodeDifference> differences) {
  assessment.differences = std::move(differences);
  const auto count_nodes = [&](NodeDifference::Kind kind) {
    return get_differing_nodes(assessment.differences, kind).size();
  };
  using enum NodeDifference::Kind;
  add_reason(assessment, count_nodes(minority), "node differs from the majority",
             "nodes differ from the majority");
  add_reason(assessment, count_nodes(no_majority), "node disagrees, with no majority",
             "nodes disagree, with no majority");
  add_reason(assessment, count_nodes(fewer_devices), "node has fewer devices than the others",
             "nodes have fewer devices than the others");
  add_reason(assessment, count_nodes(stale), "node's report is from an earlier run",
             "nodes' reports are from an earlier run");
}

void assess_configuration(Assessment& assessment, std::vector<NodeDifference> differences) {
  append_property_messages(assessment.report, "device.warning", "", assessment.warnings);
  assess_results(assessment);
  assess_requests(assessment);
  assess_node_states(assessment);
  for (auto& difference : find_result_differences(assessment.report))
    differences.push_back(std::move(difference));
  assess_differences(assessment, std::move(differences));
}

}  // namespace

bool Assessment::is_partial() const {
  return !omissions.empty() || std::ranges::any_of(configurations, &Assessment::is_partial);
}

bool Assessment::fails(model::Status status) const { return fails_run(status, strict); }

bool Assessment::fails(const model::CaseResult& result) const {
  const auto is_failing = [&](const model::Finding& finding) { return fails(finding.status); };
  return fails(result.status) || std::ranges::any_of(result.findings, is_failing);
}

std::vector<const Assessment*> Assessment::get_leaves() const {
  if (configurations.empty()) return {this};
  std::vector<const Assessment*> leaves;
  leaves.reserve(configurations.size());
  for (const auto& configuration : configurations) leaves.push_back(&configuration);
  return leaves;
}

Assessment assess_report(const model::Report& report) {
  Assessment assessment{.report = report, .strict = is_strict(report.environment)};
  if (report.configurations.empty()) {
    assess_configuration(assessment, find_platform_differences({&report, 1}));
    return assessment;
  }
  const auto& parts = assessment.configuration_reports = split_configurations(report);
  const auto names = name_configurations(parts);
  for (const auto& part : parts) assessment.strict |= is_strict(part.environment);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    assessment.configurations.push_back({parts[i], names[i], assessment.strict});
    auto& configuration = assessment.configurations.back();
    assess_configuration(configuration, {});
    assessment.untested_point_count += configuration.untested_point_count;
    if (!configuration.passes())
      assessment.reasons.push_back(concat(names[i], ": ", support::join(configuration.reasons)));
  }
  assess_differences(assessment, find_platform_differences(parts));
  return assessment;
}

}  // namespace assay::results
