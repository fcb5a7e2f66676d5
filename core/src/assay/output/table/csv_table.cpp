#include <assay/output/table/table_writers.hpp>
#include <assay/support/text.hpp>

namespace assay::output {
namespace {

void append_csv_cell(std::string& line, std::size_t column_index, const std::string& cell,
                     Column::Kind kind) {
  if (column_index > 0) line += ',';
  if (kind == Column::Kind::number || cell.empty()) return support::append(line, cell);
  // The apostrophe keeps a spreadsheet from evaluating the cell as a formula.
  const auto text = support::concat(cell.find_first_of("=+-@") == 0 ? "'" : "",
                                    support::escape_control_characters(cell));
  if (text.find_first_of(",;\"") == text.npos) return support::append(line, text);
  line += '"';
  for (const char c : text) line.append(c == '"' ? 2 : 1, c);
  line += '"';
}

}  // namespace

void write_csv_table(const Table& table, int thread_count, const support::Sink& sink) {
  write_table_lines(table, append_csv_cell, "", thread_count, sink);
}

}  // namespace assay::output
