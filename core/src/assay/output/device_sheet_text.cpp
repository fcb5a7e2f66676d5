#include <assay/output/device_sheet_text.hpp>

#include <map>
#include <utility>

#include <assay/output/sections.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/text.hpp>

namespace assay::output {

using support::append;
using support::escape_control_characters;

namespace {

using SheetRows = std::vector<std::vector<std::string>>;

struct Sheet {
  std::vector<model::Limit> limits;
  std::vector<model::AtomicCell> atomics;
};

/// Appends a blank line and an indented table. The first of `rows` holds the titles, and columns 1
/// to `number_column_count` are right-aligned.
void append_sheet_table(std::string& text, const SheetRows& rows, std::size_t number_column_count) {
  std::vector<Column> columns;
  for (const auto& title : rows.front()) {
    const bool is_number = !columns.empty() && columns.size() <= number_column_count;
    columns.push_back({title, is_number ? Column::Kind::number : Column::Kind::text});
  }
  const auto table = format_table(make_table(std::move(columns), {rows.begin() + 1, rows.end()}),
                                  OutputFormat::table);
  text += '\n';
  for (const auto line : support::split_list(table, "\n"))
    append(text, "  ", line.substr(0, line.find_last_not_of(' ') + 1), '\n');
}

SheetRows make_limit_rows(const std::vector<model::Limit>& limits) {
  const auto format_value = [](const Count& value) { return value ? std::to_string(*value) : "-"; };
  SheetRows rows{{"limit", "Kokkos", "vendor", "achieved", "note"}};
  for (const auto& limit : limits) {
    const char* const warning = !limit.overstated() ? ""
                                : limit.achieved    ? "LESS THAN KOKKOS STATES. "
                                                    : "THE LAUNCH FAILED. ";
    rows.push_back({escape_control_characters(limit.name), format_value(limit.kokkos),
                    format_value(limit.vendor), format_value(limit.achieved),
                    warning + escape_control_characters(limit.note)});
  }
  return rows;
}

/// A row for each operation and a column for each type, in the order in which they first appear.
SheetRows make_atomic_rows(const std::vector<model::AtomicCell>& cells) {
  SheetRows rows{{"atomics"}};
  std::map<std::string, std::size_t> row_indices;
  std::map<std::string, std::size_t> column_indices;
  for (const auto& cell : cells) {
    if (row_indices.emplace(cell.operation, rows.size()).second)
      rows.push_back({escape_control_characters(cell.operation)});
    if (column_indices.emplace(cell.type, rows.front().size()).second)
      rows.front().push_back(escape_control_characters(cell.type));
  }
  for (auto& row : rows) row.resize(column_indices.size() + 1, "-");
  for (const auto& cell : cells)
    rows[row_indices[cell.operation]][column_indices[cell.type]] = to_string(cell.status);
  return rows;
}

}  // namespace

std::string format_device_sheet(const model::Report& report) {
  std::map<std::pair<std::string, std::string>, Sheet> sheets;
  for (const auto& limit : report.limits)
    sheets[{limit.node, limit.backend}].limits.push_back(limit);
  for (const auto& cell : report.atomics) sheets[{cell.node, cell.backend}].atomics.push_back(cell);
  if (sheets.empty()) return {};

  auto text = escape_control_characters(format_platform(report));
  if (!text.empty()) text += '\n';
  if (const auto warning = model::get_property(report.environment, "device.warning");
      !warning.empty())
    append(text, "WARNING: ", escape_control_characters(warning), "\n");
  for (const auto& [key, sheet] : sheets) {
    const auto& [node, backend] = key;
    append(text, text.empty() ? "" : "\n", "Device sheet of ", escape_control_characters(backend),
           node.empty() ? "" : " on ", escape_control_characters(node), '\n');
    if (!sheet.limits.empty()) append_sheet_table(text, make_limit_rows(sheet.limits), 3);
    if (!sheet.atomics.empty()) append_sheet_table(text, make_atomic_rows(sheet.atomics), 0);
  }
  return text + "\nA dash: no value from that source, or an operation that was not run.\n";
}

}  // namespace assay::output
