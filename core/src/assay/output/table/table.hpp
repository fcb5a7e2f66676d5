#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <assay/output/table/colour.hpp>
#include <assay/serialization/json_writer.hpp>
#include <assay/support/file.hpp>

namespace assay::output {

/// The values of `--format`. `table` is plain text.
enum class OutputFormat { table, json, csv, markdown, html, junit, summary };

struct Column {
  enum class Kind {
    word,    ///< a keyword of Assay, which Markdown shows without a code span
    status,  ///< a keyword that is coloured on a terminal
    number,  ///< right-aligned, and copied to CSV and JSON verbatim; may be any JSON value
    text,    ///< untrusted input, which every format escapes
  };

  std::string_view title;
  Kind kind = Kind::word;
};

/// A table whose rows are formatted on demand.
struct Table {
  std::string_view key;  ///< of the array of rows in JSON
  std::vector<Column> columns;
  std::size_t rows = 0;
  /// Returns the cells of a row index. It may be called repeatedly, and on several threads.
  std::function<std::vector<std::string>(std::size_t)> row;
  std::vector<std::string> notes;  ///< lines below the table; omitted in CSV
  Tone conclusion = Tone::plain;   ///< the colour of the last note
  bool in_colour = false;          ///< whether plain text has terminal colour codes
};

/// Makes a table that owns its already formatted cells.
Table make_table(std::vector<Column> columns, std::vector<std::vector<std::string>> rows,
                 std::vector<std::string> notes = {});

/// Writes `table` as JSON, CSV or Markdown, or as aligned plain text for any other `format`.
void write_table(const Table& table, OutputFormat format, int thread_count,
                 const support::Sink& sink);

/// Returns the output of write_table.
std::string format_table(const Table& table, OutputFormat format);

/// The environment property that marks a JSON document as a table, which cannot be merged as a
/// report. Its value is Table::key.
inline constexpr const char* result_property = "result";

/// Writes the member `table.key` of the open object: an array with one object per row.
void write_json_table_member(serialization::JsonWriter& json, const Table& table, int thread_count,
                             const support::Sink& sink);

/// Wraps `text` in a Markdown code span, which disables markup, links and mentions.
std::string format_markdown_code(std::string_view text);

/// Replaces the middle of `text` by `...` if it is longer than `max_bytes`. Keeps UTF-8 valid.
std::string truncate_middle(std::string text, std::size_t max_bytes);

/// Calls `append_row(index, text)` for each row on `thread_count` threads, and passes the text to
/// `sink` in row order and in batches. An exception from either stops all threads and is rethrown.
void write_rows(std::size_t row_count,
                const std::function<void(std::size_t, std::string&)>& append_row, int thread_count,
                const support::Sink& sink);

/// Flushes `json` to `sink` and writes an array with one row per line. `write_row` writes the value
/// of one row index, and is called on several threads.
void write_json_rows(serialization::JsonWriter& json, std::size_t row_count,
                     const std::function<void(std::size_t, serialization::JsonWriter&)>& write_row,
                     int thread_count, const support::Sink& sink);

}  // namespace assay::output
