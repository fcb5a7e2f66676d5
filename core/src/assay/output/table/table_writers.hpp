#pragma once

#include <assay/output/table/table.hpp>

namespace assay::output {

/// Writes a whole table in one format to `sink`, and formats its rows on `thread_count` threads.
/// write_table selects the writer.
using TableWriter = void(const Table& table, int thread_count, const support::Sink& sink);

TableWriter write_csv_table;
TableWriter write_json_table;
TableWriter write_markdown_table;
TableWriter write_text_table;

/// Calls `append_cell(line, column_index, cell, kind)` for each cell of the title line and of each
/// row, and writes the lines to `sink`. `rule` follows the title line.
template <class AppendCell>
void write_table_lines(const Table& table, const AppendCell& append_cell, std::string_view rule,
                       int thread_count, const support::Sink& sink) {
  std::string header;
  for (std::size_t i = 0; i < table.columns.size(); ++i)
    append_cell(header, i, std::string(table.columns[i].title), Column::Kind::word);
  sink(support::concat(header, '\n', rule));
  const auto append_row = [&](std::size_t index, std::string& text) {
    const auto cells = table.row(index);
    for (std::size_t i = 0; i < cells.size(); ++i)
      append_cell(text, i, cells[i], table.columns[i].kind);
    text += '\n';
  };
  write_rows(table.rows, append_row, thread_count, sink);
}

}  // namespace assay::output
