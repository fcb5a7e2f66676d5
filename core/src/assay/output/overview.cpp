// The verdict line, the platform line and the case counts of a report.

#include <algorithm>
#include <map>

#include <assay/output/sections.hpp>
#include <assay/results/environment.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/text.hpp>

namespace assay::output {

using model::CaseResult;
using model::Node;
using model::Report;
using model::Status;
using results::Assessment;
using support::append;
using support::concat;
using support::format_count;
using support::join;

std::string format_verdict(const Assessment& verdict) {
  const auto& cases = verdict.report.cases;
  const bool has_known_fault =
      std::ranges::count(cases, Status::known_fault, &CaseResult::status) > 0;
  auto line = !verdict.passes() ? concat("FAILED: ", join(verdict.reasons, "; "), ".")
              : has_known_fault ? "PASSED: no new fault, but known ones."
                                : "PASSED: no fault found.";
  if (verdict.is_partial()) line += " This is a partial run.";
  if (verdict.untested_point_count > 0)
    append(line, " ", format_count(verdict.untested_point_count, "point"), " could not be tested.");
  return line;
}

std::string format_platform(const Report& report) {
  std::vector<std::string> parts;
  const auto add_property = [&](const char* prefix, const char* name, const char* suffix) {
    if (const auto value = model::get_property(report.environment, name); !value.empty())
      parts.push_back(concat(prefix, value, suffix));
  };
  if (!report.configurations.empty())
    parts.push_back(format_count(report.configurations.size(), "configuration"));
  add_property("", "trace.program", "");
  add_property("Kokkos ", "kokkos.version", "");
  add_property("", "compiler.name", "");
  add_property("", "device.name", "");
  add_property("", "run.tier", results::is_strict(report.environment) ? " tier, strict" : " tier");
  return join(parts);
}

std::string qualify_title(std::string_view title, const Assessment& verdict) {
  return verdict.name.empty() ? concat(title) : concat(title, ": ", verdict.name);
}

std::vector<std::string_view> get_node_subset(const Report& report, std::string_view nodes) {
  const auto complete_count = std::ranges::count(report.nodes, Node::State::complete, &Node::state);
  if (std::ranges::count(nodes, ',') + 1 >= complete_count) return {};
  return support::split_list(nodes);
}

Section make_count_section(const Assessment& verdict) {
  struct Counts {
    std::map<Status, std::size_t> cases;
    std::int64_t points = 0;
  };
  std::map<std::string_view, Counts> counts_by_backend;
  for (const auto& result : verdict.report.cases) {
    const auto node_count = std::ranges::count(result.node, ',') + 1;
    auto& counts = counts_by_backend[result.backend];
    counts.cases[result.status] += node_count;
    counts.points += node_count * result.points;
  }
  Section section{
      qualify_title(verdict.report.nodes.size() > 1 ? "Cases of all nodes" : "Cases", verdict)};
  for (const auto& [backend, counts] : counts_by_backend) {
    std::vector<std::string> parts;
    parts.reserve(counts.cases.size());
    for (const auto& [status, count] : counts.cases)
      parts.push_back(concat(count, " ", to_string(status)));
    section.entries.push_back({concat(backend.empty() ? "other" : backend, ": ", join(parts), " (",
                                      counts.points, " points ran)")});
  }
  return section;
}

}  // namespace assay::output
