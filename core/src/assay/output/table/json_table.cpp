#include <assay/model/report.hpp>
#include <assay/output/table/table_writers.hpp>

namespace assay::output {

using serialization::JsonLayout;
using serialization::JsonWriter;

void write_json_table_member(JsonWriter& json, const Table& table, int thread_count,
                             const support::Sink& sink) {
  const auto write_row = [&](std::size_t index, JsonWriter& row_json) {
    const auto cells = table.row(index);
    row_json.begin_object(JsonLayout::compact);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      row_json.write_key(table.columns[i].title);
      if (cells[i].empty()) {
        row_json.write_value(nullptr);
      } else if (table.columns[i].kind == Column::Kind::number) {
        row_json.write_raw(cells[i]);
      } else {
        row_json.write_value(cells[i]);
      }
    }
    row_json.end_object();
  };
  json.write_key(table.key);
  write_json_rows(json, table.rows, write_row, thread_count, sink);
}

void write_json_table(const Table& table, int thread_count, const support::Sink& sink) {
  std::string text;
  JsonWriter json(text, JsonLayout::indented);
  json.begin_object();
  json.write_member("schema", model::Report::schema);
  json.write_key("environment");
  json.begin_object(JsonLayout::spaced);
  json.write_member(result_property, table.key);
  json.end_object();
  json.write_key("notes");
  json.begin_array(JsonLayout::spaced);
  for (const auto& note : table.notes) json.write_value(note);
  json.end_array();
  write_json_table_member(json, table, thread_count, sink);
  json.end_object();
  sink(text + "\n");
}

}  // namespace assay::output
