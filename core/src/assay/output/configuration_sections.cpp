// Tables with a column for each configuration of a merged report.

#include <algorithm>
#include <map>
#include <set>

#include <assay/output/sections.hpp>
#include <assay/results/configurations.hpp>
#include <assay/results/row_names.hpp>
#include <assay/results/timings.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/text.hpp>

namespace assay::output {

using results::Assessment;
using results::get_row_name;

namespace {

/// For each row name, the values of one configuration. Its nodes can give several.
using CellsByRow = std::map<std::string, std::set<std::string>>;

/// `collect` fills the cells of one configuration. Rows in which all columns agree are omitted,
/// and counted in a note.
template <class Collect>
Section make_comparison_section(const Assessment& verdict, std::string title,
                                const char* first_column_title, Column::Kind kind,
                                const Collect& collect) {
  const auto& configurations = verdict.configurations;
  std::vector<Column> columns{{first_column_title, Column::Kind::text}};
  std::map<std::string, std::vector<std::string>> cells;
  for (std::size_t i = 0; i < configurations.size(); ++i) {
    columns.push_back({configurations[i].name, kind});
    CellsByRow column;
    collect(configurations[i], column);
    for (const auto& [name, values] : column)
      cells.try_emplace(name, configurations.size(), "-").first->second[i] =
          support::join(values, " and ");
  }
  if (cells.empty()) return {};
  std::vector<std::vector<std::string>> rows;
  for (auto& [name, row] : cells) {
    if (std::ranges::count(row, row[0]) == std::ssize(row)) continue;
    row.insert(row.begin(), name);
    rows.push_back(std::move(row));
  }
  auto note = support::concat(
      "Rows that are the same in every configuration: ", cells.size() - rows.size(), ".");
  return {std::move(title), {}, make_table(std::move(columns), std::move(rows), {note})};
}

void collect_properties(const Assessment& verdict, CellsByRow& cells) {
  cells["(verdict)"] = {verdict.passes() ? "PASSED" : "FAILED"};
  for (const auto& [name, value] : results::get_identity(verdict.report.environment)) {
    if (name != "kokkos.options") {
      cells[name] = {value};
      continue;
    }
    for (const auto option : support::split_list(value, " "))
      cells[support::concat(name, " ", option)] = {"on"};
  }
  for (const auto& node : verdict.report.nodes) cells["(nodes)"].insert(node.name);
  if (!verdict.report.nodes.empty()) {
    auto& nodes = cells["(nodes)"];
    nodes = {support::abbreviate_list({nodes.begin(), nodes.end()}, 3)};
  }
}

void collect_cases(const Assessment& verdict, CellsByRow& cells) {
  for (const auto& result : verdict.report.cases)
    cells[result.id].emplace(to_string(result.status));
}

void collect_device_sheet(const Assessment& verdict, CellsByRow& cells) {
  for (const auto& limit : verdict.report.limits)
    cells[get_row_name(limit)].insert(results::format_limit_values(limit));
  for (const auto& cell : verdict.report.atomics)
    cells[get_row_name(cell)].emplace(to_string(cell.status));
}

void collect_timings(const Assessment& verdict, CellsByRow& cells) {
  for (const auto& timing : results::pool_timings(verdict.report.timings)) {
    cells[get_row_name(timing)] = {!timing.verified ? "unverified"
                                   : timing.seconds ? support::format_duration(*timing.seconds)
                                                    : "?"};
  }
}

}  // namespace

std::vector<Section> make_configuration_sections(const Assessment& verdict) {
  using enum Column::Kind;
  return {make_comparison_section(verdict, "Configurations", "property", text, collect_properties),
          make_comparison_section(verdict, "Cases by configuration", "case", status, collect_cases),
          make_comparison_section(verdict, "Device sheet by configuration", "row", text,
                                  collect_device_sheet),
          make_comparison_section(verdict, "Timings by configuration", "probe", number,
                                  collect_timings)};
}

}  // namespace assay::output
