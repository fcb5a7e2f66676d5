#include <assay/output/table/table.hpp>

#include <assay/output/table/table_writers.hpp>

namespace assay::output {

Table make_table(std::vector<Column> columns, std::vector<std::vector<std::string>> rows,
                 std::vector<std::string> notes) {
  const auto row_count = rows.size();
  return {.columns = std::move(columns),
          .rows = row_count,
          .row = [rows = std::move(rows)](std::size_t row) { return rows[row]; },
          .notes = std::move(notes)};
}

void write_table(const Table& table, OutputFormat format, int thread_count,
                 const support::Sink& sink) {
  auto* const write = format == OutputFormat::json       ? write_json_table
                      : format == OutputFormat::csv      ? write_csv_table
                      : format == OutputFormat::markdown ? write_markdown_table
                                                         : write_text_table;
  write(table, thread_count, sink);
}

std::string format_table(const Table& table, OutputFormat format) {
  std::string text;
  write_table(table, format, 1, [&](std::string_view part) { text += part; });
  return text;
}

std::string truncate_middle(std::string text, std::size_t max_bytes) {
  if (text.size() <= max_bytes) return text;
  const auto find_character_start = [&](std::size_t offset) {
    while (offset > 0 && (text[offset] & 0xc0) == 0x80) --offset;
    return offset;
  };
  const auto head = find_character_start(max_bytes * 2 / 3);
  return text.replace(head, find_character_start(text.size() - max_bytes / 3 + 3) - head, "...");
}

}  // namespace assay::output
