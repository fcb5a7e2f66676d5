#include <assay/output/table/table_writers.hpp>
#include <assay/support/text.hpp>

namespace assay::output {

using support::append;

std::string format_markdown_code(std::string_view text) {
  std::string fence = "`";
  while (text.find(fence) != text.npos) fence += fence;
  const auto* padding = fence.size() > 1 ? " " : "";
  return support::concat(fence, padding, support::escape_control_characters(text), padding, fence);
}

void write_markdown_table(const Table& table, int thread_count, const support::Sink& sink) {
  const auto append_cell = [](std::string& line, std::size_t column_index, const std::string& cell,
                              Column::Kind kind) {
    line += column_index == 0 ? "| " : " ";
    if (kind != Column::Kind::text || cell.empty()) return append(line, cell, " |");
    std::string text;
    for (const char c : cell) append(text, c == '|' ? "\\" : "", c);
    append(line, format_markdown_code(text), " |");
  };
  if (table.rows > 0) {
    std::string rule;
    for (const auto& column : table.columns)
      rule += column.kind == Column::Kind::number ? "| ---: " : "| --- ";
    write_table_lines(table, append_cell, rule + "|\n", thread_count, sink);
    sink("\n");
  }
  for (const auto& note : table.notes) sink(support::concat("- ", note, "\n"));
}

}  // namespace assay::output
