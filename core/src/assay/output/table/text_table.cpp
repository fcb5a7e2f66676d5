#include <algorithm>

#include <assay/output/table/table_writers.hpp>
#include <assay/support/text.hpp>

namespace assay::output {
namespace {

/// The last column is padded only if it is right-aligned, so that it can hold long text.
std::vector<std::size_t> compute_column_widths(const Table& table) {
  constexpr std::size_t max_width = 100;  // a longer cell misaligns only its own row
  std::vector<std::size_t> widths;
  widths.reserve(table.columns.size());
  for (const auto& column : table.columns) widths.push_back(column.title.size());
  for (std::size_t index = 0; index < table.rows; ++index) {
    const auto cells = table.row(index);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (cells[i].size() <= max_width) widths[i] = std::max(widths[i], cells[i].size());
    }
  }
  if (table.columns.back().kind != Column::Kind::number) widths.back() = 0;
  return widths;
}

}  // namespace

void write_text_table(const Table& table, int thread_count, const support::Sink& sink) {
  if (table.rows > 0) {
    const auto widths = compute_column_widths(table);
    const auto append_cell = [&](std::string& line, std::size_t index, const std::string& cell,
                                 Column::Kind kind) {
      auto text = support::escape_control_characters(cell);
      const std::string padding(widths[index] - std::min(widths[index], text.size()), ' ');
      if (table.in_colour && kind == Column::Kind::status)
        text = apply_colour(text, get_tone(text));
      const bool is_right_aligned = table.columns[index].kind == Column::Kind::number;
      support::append(line, index == 0 ? "" : "  ", is_right_aligned ? padding : text,
                      is_right_aligned ? text : padding);
    };
    write_table_lines(table, append_cell, "", thread_count, sink);
    sink("\n");
  }
  for (const auto& note : table.notes) {
    const bool is_coloured = table.in_colour && &note == &table.notes.back();
    sink(apply_colour(note, is_coloured ? table.conclusion : Tone::plain) + "\n");
  }
}

}  // namespace assay::output
