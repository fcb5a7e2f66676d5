#include <assay/output/page/page_tables.hpp>

#include <algorithm>
#include <cmath>
#include <map>

#include <assay/model/metric.hpp>
#include <assay/output/sections.hpp>
#include <assay/output/views/result_tables.hpp>
#include <assay/output/views/views.hpp>
#include <assay/results/merge.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/sort.hpp>
#include <assay/support/text.hpp>

namespace assay::output {

using model::Report;
using support::append;
using support::concat;
using support::join;

namespace {

std::size_t find_column(const Table& table, std::string_view title) {
  return std::ranges::find(table.columns, title, &Column::title) - table.columns.begin();
}

/// Formats each metric that makes `change` fail on a line, such as "occupancy 50% -> 25%".
std::string format_regressed_metrics(const diff::Change& change) {
  std::vector<std::string> lines;
  for (const auto key : change.regressed_metrics) {
    auto& line = lines.emplace_back(key);
    const auto* metric = model::find_metric(key);
    if (metric == nullptr || change.before == nullptr || change.after == nullptr) continue;
    const auto format_value = [&](const Kernel& kernel) -> std::string {
      const auto value = metric->get(kernel);
      if (!value) return "?";
      return key == "occupancy" ? concat(std::lround(100 * *value), "%")
                                : metric->format_value(*value);
    };
    const auto before = format_value(*change.before);
    const auto after = format_value(*change.after);
    if (before != after) append(line, " ", before, " -> ", after);
  }
  return join(lines, "\n");
}

std::string format_group_title(const std::vector<std::string_view>& nodes) {
  return nodes.size() > 2 ? concat(nodes.size(), " nodes: ", join(nodes)) : join(nodes);
}

}  // namespace

Report summarize_cases(const results::Assessment& verdict) {
  Report summary{.nodes = verdict.report.nodes};
  for (const auto& result : verdict.report.cases) {
    summary.cases.push_back({result.id,
                             result.status,
                             result.backend,
                             result.topic,
                             result.seconds,
                             result.points,
                             "",
                             {},
                             result.node});
    if (verdict.fails(result)) summary.cases.back().findings = {{.status = model::Status::fail}};
  }
  results::deduplicate_rows(summary);
  support::sort_by(summary.cases,
                   [&](const model::CaseResult& result) { return !verdict.fails(result); });
  return summary;
}

Table make_page_case_table(const Report& report) {
  using enum Column::Kind;
  return {.columns = {{"status", status},
                      {"case", text},
                      {"backend", text},
                      {"topic", text},
                      {"points", number},
                      {"seconds", number},
                      {"nodes", text}},
          .rows = report.cases.size(),
          .row = [&report](std::size_t row) -> std::vector<std::string> {
            const auto& result = report.cases[row];
            return {concat(to_string(result.status)),
                    result.id,
                    result.backend,
                    result.topic,
                    concat(result.points),
                    concat(std::round(result.seconds * 100) / 100),
                    join(get_node_subset(report, result.node))};
          }};
}

Table make_page_atomics_table(const Report& report) {
  using enum Column::Kind;
  return {.columns = {{"status", status},
                      {"backend", text},
                      {"type", text},
                      {"operation", text},
                      {"nodes", text}},
          .rows = report.atomics.size(),
          .row = [&report](std::size_t row) -> std::vector<std::string> {
            const auto& cell = report.atomics[row];
            const bool passes = cell.status == model::Status::pass;
            return {concat(to_string(cell.status)), cell.backend, cell.type, cell.operation,
                    passes ? "" : join(get_node_subset(report, cell.node))};
          }};
}

Table make_page_limit_table(const Report& report) {
  auto table = make_limit_table(report);
  table.row = [&report, get_cells = table.row,
               column = find_column(table, "nodes")](std::size_t row) {
    auto cells = get_cells(row);
    cells.at(column) = join(get_node_subset(report, report.limits[row].node));
    return cells;
  };
  return table;
}

Table make_page_kernel_table(const std::vector<Kernel>& kernels) {
  using enum Column::Kind;
  auto table = make_short_kernel_table(kernels);
  table.columns.back() = {"block", number};  // replaces the combined name and variant
  table.columns.insert(table.columns.begin(), {{"name", text}, {"variant", text}});
  table.row = [&kernels, get_cells = table.row](std::size_t row) {
    const auto& kernel = kernels[row];
    const auto block_size =
        kernel.preferred_block_size ? kernel.preferred_block_size : kernel.occupancy_block_size;
    auto cells = get_cells(row);
    cells.back() = block_size ? concat(*block_size) : "?";
    cells.insert(cells.begin(), {kernel.name, kernel.variant});
    return cells;
  };
  return table;
}

Table make_page_change_table(const diff::Diff& diff) {
  using enum Column::Kind;
  auto table = make_diff_table(diff, OutputFormat::table);
  const auto name_index = static_cast<std::ptrdiff_t>(find_column(table, "name"));
  table.columns.insert(table.columns.begin() + name_index + 1,
                       {{"variant", text}, {"regressed metric", text}});
  table.row = [&diff, name_index, get_cells = table.row](std::size_t row) {
    const auto& change = diff.changes[row];
    const auto* kernel = change.after != nullptr ? change.after : change.before;
    auto cells = get_cells(row);
    if (kernel != nullptr) cells[name_index] = kernel->name;
    cells.insert(cells.begin() + name_index + 1,
                 {kernel != nullptr ? kernel->variant : "", format_regressed_metrics(change)});
    return cells;
  };
  return table;
}

Table make_property_table(const model::Environment& environment) {
  std::vector<std::vector<std::string>> rows;
  for (const auto& [name, value] : environment) {
    if (!value.empty() && name != "trace.records") rows.push_back({name, value});
  }
  return make_table({{"property", Column::Kind::text}, {"value", Column::Kind::text}},
                    std::move(rows));
}

Table make_node_table(const std::vector<model::Node>& nodes) {
  using enum Column::Kind;
  return {.columns = {{"node", text},
                      {"report", status},
                      {"properties that not all nodes share", text}},
          .rows = nodes.size(),
          .row = [&nodes](std::size_t row) -> std::vector<std::string> {
            const auto& node = nodes[row];
            std::string properties;
            for (const auto& [name, value] : node.environment) {
              if (value != node.name)
                append(properties, properties.empty() ? "" : "; ", name, " ", value);
            }
            return {node.name, concat(to_string(node.state)), properties};
          }};
}

std::vector<NodeGroup> group_nodes(const Report& report) {
  constexpr std::size_t max_ungrouped_nodes = 8;
  if (report.nodes.size() < 2) return {};
  std::map<std::string_view, std::vector<std::size_t>> cases_by_node;
  for (const auto& node : report.nodes) cases_by_node[node.name];
  for (std::size_t i = 0; i < report.cases.size(); ++i) {
    for (const auto name : support::split_list(report.cases[i].node))
      cases_by_node[name].push_back(i);
  }
  std::vector<NodeGroup> groups;
  std::map<std::vector<std::size_t>, std::size_t> group_indices;
  for (const auto& [name, cases] : cases_by_node) {
    if (cases_by_node.size() <= max_ungrouped_nodes) group_indices.clear();
    const auto [entry, is_new] = group_indices.try_emplace(cases, groups.size());
    if (is_new) groups.push_back({"", cases});
    append(groups[entry->second].title, name, ',');
  }
  support::sort_by(groups,
                   [](const NodeGroup& group) { return -std::ranges::count(group.title, ','); });
  for (auto& group : groups) group.title = format_group_title(support::split_list(group.title));
  return groups;
}

}  // namespace assay::output
