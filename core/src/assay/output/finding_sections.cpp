#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <tuple>

#include <assay/output/sections.hpp>
#include <assay/results/row_names.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/text.hpp>

namespace assay::output {

using model::CaseResult;
using model::Node;
using model::Report;
using model::Status;
using results::Assessment;
using results::get_differing_nodes;
using support::append;
using support::concat;
using support::format_count;
using support::join;

namespace {

std::string format_nodes(std::string_view nodes, ListLength length) {
  const auto names = support::split_list(nodes);
  return length == ListLength::complete ? join(names) : support::abbreviate_list(names);
}

std::string format_node_suffix(std::string_view nodes, ListLength length) {
  return nodes.empty() ? "" : concat(" on ", format_nodes(nodes, length));
}

void append_nodes(std::string& nodes, const CaseResult& result) {
  if (!result.node.empty()) append(nodes, nodes.empty() ? "" : ",", result.node);
}

/// Joins all `items` with commas, on lines of about 80 characters.
template <class Strings>
std::string wrap_list(const Strings& items) {
  std::string text;
  for (const auto& item : items) {
    const bool is_line_full = text.size() - (text.rfind('\n') + 1) > 80;
    append(text, text.empty() ? "" : is_line_full ? ",\n" : ", ", item);
  }
  return text;
}

std::string format_finding(const model::Finding& finding) {
  auto line = finding.point.empty() ? "" : concat("at ", finding.point, ": ");
  line += finding.message;
  if (!finding.reason.empty()) append(line, " (", finding.reason, ")");
  return line;
}

std::string format_first_failing_points(const Assessment& verdict, const CaseResult& result) {
  constexpr std::size_t max_count = 3;
  std::vector<std::string> lines;
  std::size_t count = 0;
  for (const auto& finding : result.findings) {
    if (verdict.fails(finding.status) && ++count <= max_count)
      lines.push_back(format_finding(finding));
  }
  if (count > max_count) lines.push_back("and " + format_count(count - max_count, "more point"));
  return join(lines, "\n");
}

/// The results of one failing case on all nodes.
struct FailingCase {
  std::vector<const CaseResult*> results;
  std::string nodes;
};

/// Formats each distinct finding once. One that only some of the failing nodes have names them.
std::string format_all_failing_points(const Assessment& verdict, const FailingCase& failure) {
  std::vector<std::string> lines;
  std::map<std::string, std::string> nodes_by_line;
  for (const auto* result : failure.results) {
    for (const auto& finding : result->findings) {
      if (!verdict.fails(finding.status)) continue;
      const auto [entry, is_new] = nodes_by_line.try_emplace(format_finding(finding));
      if (is_new) lines.push_back(entry->first);
      append_nodes(entry->second, *result);
    }
  }
  for (auto& line : lines) {
    if (const auto& nodes = nodes_by_line[line]; nodes.size() < failure.nodes.size())
      append(line, " [on ", format_nodes(nodes, ListLength::complete), "]");
  }
  return join(lines, "\n");
}

/// A case that fails on several nodes is one entry. If abbreviated, it has the first node's
/// messages.
std::vector<Entry> list_failing_cases(const Assessment& verdict, ListLength length) {
  std::map<std::pair<std::string_view, Status>, FailingCase> failures;
  for (const auto& result : verdict.report.cases) {
    if (!verdict.fails(result)) continue;
    auto& failure = failures[{result.id, result.status}];
    failure.results.push_back(&result);
    append_nodes(failure.nodes, result);
  }
  std::vector<Entry> entries;
  for (const auto& [key, failure] : failures) {
    const auto& first = *failure.results.front();
    entries.push_back(
        {concat(first.id, ": ", to_string(first.status), format_node_suffix(failure.nodes, length)),
         length == ListLength::complete ? format_all_failing_points(verdict, failure)
                                        : format_first_failing_points(verdict, first),
         first.rerun});
  }
  return entries;
}

std::vector<Entry> list_failures(const Assessment& verdict, ListLength length) {
  const auto& report = verdict.report;
  auto entries = list_failing_cases(verdict, length);
  for (const auto& backend : verdict.requests.idle_backends)
    entries.push_back({concat("no case ran for the backend \"", backend, "\"")});
  for (const auto& [nodes, ids] : verdict.requests.missing_cases)
    entries.push_back(
        {"requested, but with no result" + format_node_suffix(nodes, length), wrap_list(ids)});
  for (const auto& problem : verdict.trace_problems)
    entries.push_back({"the trace cannot pass: " + problem});
  for (const auto& row : report.launches) {
    if (row.failed()) entries.push_back({model::format_launch_failure(row)});
  }
  for (const auto& kernel : report.kernels) {
    if (kernel.code == CodeKind::unread) entries.push_back({kernel.name});
  }
  for (const auto& timing : report.timings) {
    if (timing.verified) continue;
    entries.push_back({concat(results::get_row_name(timing), ": unverified",
                              format_node_suffix(timing.node, length)),
                       timing.note});
  }
  for (const auto& cell : report.atomics) {
    if (!verdict.fails(cell.status)) continue;
    entries.push_back({concat(results::get_row_name(cell), ": ", to_string(cell.status),
                              format_node_suffix(cell.node, length))});
  }
  return entries;
}

/// Names every such node, however many there are, because each needs attention.
std::vector<Entry> list_failing_nodes(const Assessment& verdict) {
  std::vector<Entry> entries;
  const auto add_entry = [&](const char* title, const std::set<std::string_view>& nodes) {
    if (!nodes.empty()) entries.push_back({title, wrap_list(nodes)});
  };
  using enum results::NodeDifference::Kind;
  add_entry("differing from the majority", get_differing_nodes(verdict.differences, minority));
  add_entry("with fewer devices", get_differing_nodes(verdict.differences, fewer_devices));
  add_entry("from an earlier run", get_differing_nodes(verdict.differences, stale));
  if (!verdict.configurations.empty()) return entries;
  std::map<Node::State, std::set<std::string_view>> states;
  for (const auto& node : verdict.report.nodes) states[node.state].insert(node.name);
  add_entry("never reported", states[Node::State::missing]);
  add_entry("incomplete", states[Node::State::incomplete]);
  for (const auto& node : verdict.report.nodes) {
    if (node.state == Node::State::unreadable)
      entries.push_back({"unreadable: " + node.name, node.problem});
  }
  return entries;
}

Section make_node_section(const Assessment& verdict, ListLength length) {
  const auto& nodes = verdict.report.nodes;
  const bool is_overview = !verdict.configurations.empty();
  if (is_overview ? verdict.differences.empty() : nodes.empty()) return {};
  std::vector<std::vector<std::string>> rows;
  rows.reserve(verdict.differences.size());
  for (const auto& difference : verdict.differences) {
    rows.push_back({difference.fails() ? "fail" : "differs", difference.subject, difference.value,
                    difference.expected.empty() ? "(no majority)" : difference.expected,
                    format_nodes(difference.nodes, length)});
  }
  std::vector<std::string> notes;
  if (!is_overview) {
    const auto complete_count = std::ranges::count(nodes, Node::State::complete, &Node::state);
    notes = {concat(complete_count, " of ", format_count(nodes.size(), "node"),
                    " gave a complete report",
                    rows.empty() && complete_count > 1 ? ", and those agree." : ".")};
  }
  using enum Column::Kind;
  return {qualify_title("Nodes", verdict), list_failing_nodes(verdict),
          make_table(
              {{"verdict", status}, {"in", text}, {"has", text}, {"others", text}, {"nodes", text}},
              std::move(rows), notes)};
}

/// The comma-separated nodes of each distinct case id, point and message.
using NodesByPoint =
    std::map<std::tuple<std::string_view, std::string_view, std::string_view>, std::string>;

/// Such as "cuda.a (2 points), cuda.b".
std::string format_point_counts(const NodesByPoint& points) {
  std::map<std::string_view, std::set<std::string_view>> points_by_case;
  for (const auto& [key, nodes] : points) {
    auto& names = points_by_case[std::get<0>(key)];
    if (!std::get<1>(key).empty()) names.insert(std::get<1>(key));
  }
  std::vector<std::string> cases;
  cases.reserve(points_by_case.size());
  for (const auto& [id, names] : points_by_case)
    cases.push_back(names.empty() ? concat(id)
                                  : concat(id, " (", format_count(names.size(), "point"), ")"));
  return wrap_list(cases);
}

Table make_point_table(const Report& report, const NodesByPoint& points) {
  std::vector<std::vector<std::string>> rows;
  rows.reserve(points.size());
  for (const auto& [key, nodes] : points) {
    const auto& [id, point, message] = key;
    rows.push_back(
        {concat(id), concat(point), concat(message), join(get_node_subset(report, nodes))});
  }
  using enum Column::Kind;
  return make_table({{"case", text}, {"point", text}, {"message", text}, {"nodes", text}},
                    std::move(rows));
}

/// Returns an entry for each cause of the findings that have one of `statuses`.
std::vector<Entry> list_causes(const Report& report, std::initializer_list<Status> statuses,
                               ListLength length) {
  const bool is_complete = length == ListLength::complete;
  std::map<std::pair<std::string, std::string_view>, NodesByPoint> causes;  // by title and upstream
  for (const auto& result : report.cases) {
    for (const auto& finding : result.findings) {
      if (std::ranges::count(statuses, finding.status) == 0) continue;
      auto title = finding.reason.empty() ? finding.message : finding.reason;
      if (finding.status == Status::not_built) title.insert(0, "not built: ");
      std::string_view message;
      if (is_complete && !finding.reason.empty()) message = finding.message;
      auto& nodes =
          causes[{std::move(title), finding.upstream}][{result.id, finding.point, message}];
      if (is_complete) append_nodes(nodes, result);
    }
    if (result.findings.empty() && std::ranges::count(statuses, result.status) > 0)
      append_nodes(causes[{"no reason is given", ""}][{result.id, "", ""}], result);
  }
  std::vector<Entry> entries;
  entries.reserve(causes.size());
  for (const auto& [cause, points] : causes) {
    const auto& [title, upstream] = cause;
    auto& entry = entries.emplace_back(Entry{title, format_point_counts(points)});
    if (is_complete) {
      entry.upstream = upstream;
      entry.points = make_point_table(report, points);
    } else if (!upstream.empty()) {
      append(entry.title, " [", upstream, "]");
    }
  }
  return entries;
}

std::vector<Entry> make_entries(const std::vector<std::string>& titles) {
  std::vector<Entry> entries;
  entries.reserve(titles.size());
  for (const auto& title : titles) entries.push_back({title});
  return entries;
}

}  // namespace

std::vector<Section> make_finding_sections(const ReportDocument& document, ListLength length) {
  const auto& overall = document.verdict;
  std::vector<Section> sections;
  const auto add_sections = [&](const char* title, bool is_urgent, const auto& list_entries) {
    for (const auto* verdict : overall.get_leaves())
      sections.push_back({qualify_title(title, *verdict), list_entries(*verdict), {}, is_urgent});
  };
  const auto add_causes = [&](const char* title, std::initializer_list<Status> statuses) {
    add_sections(title, false,
                 [&](const Assessment& v) { return list_causes(v.report, statuses, length); });
  };
  add_sections("Warnings", true, [](const Assessment& v) { return make_entries(v.warnings); });
  add_sections("Partial run", true, [](const Assessment& v) { return make_entries(v.omissions); });
  add_sections("Failures", true, [&](const Assessment& v) { return list_failures(v, length); });
  sections.push_back(make_node_section(overall, length));
  for (const auto& verdict : overall.configurations)
    sections.push_back(make_node_section(verdict, length));
  if (document.baseline) sections.push_back(*document.baseline);
  std::ranges::move(make_configuration_sections(overall), std::back_inserter(sections));
  add_causes("Known faults", {Status::known_fault});
  add_causes("Unexpected passes", {Status::unexpected_pass});
  add_causes("Not run", {Status::skip, Status::not_built});
  std::erase_if(sections, [](const Section& section) {
    return section.entries.empty() && section.table.columns.empty();
  });
  return sections;
}

}  // namespace assay::output
