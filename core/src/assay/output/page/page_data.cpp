#include <assay/output/page/page_data.hpp>

#include <array>

#include <assay/output/page/page_sections.hpp>
#include <assay/output/page/page_tables.hpp>
#include <assay/output/views/launch_view.hpp>
#include <assay/output/views/result_tables.hpp>
#include <assay/results/timings.hpp>
#include <assay/serialization/json_writer.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/text.hpp>

namespace assay::output {

using support::Sink;

namespace {

/// In JSON, `<` can occur only inside a string, where the escape is equivalent.
std::string escape_less_than(std::string_view json) {
  std::string escaped;
  for (std::size_t offset = 0; (offset = json.find('<')) != json.npos;
       json.remove_prefix(offset + 1))
    support::append(escaped, json.substr(0, offset), "\\u003c");
  return escaped += json;
}

/// The CSS classes of a row's status cells, separated by spaces.
std::string format_tones(const Table& table, const std::vector<std::string>& cells) {
  std::vector<std::string_view> classes;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (table.columns[i].kind == Column::Kind::status)
      classes.push_back(get_css_class(get_tone(cells[i])));
  }
  return classes.empty() ? support::concat(get_css_class(Tone::plain))
                         : support::join(classes, " ");
}

class PageDataWriter {
 public:
  PageDataWriter(int thread_count, const Sink& sink)
      : m_thread_count(thread_count),
        m_sink([&sink](std::string_view json) { sink(escape_less_than(json)); }) {}

  void write_document(const ReportDocument& document) {
    m_json.begin_object();
    m_json.write_member("platform", format_platform(document.verdict.report));
    write_objects("sections", make_page_sections(document), [&](const Section& section) {
      write_section(section, document.baseline && section.title == document.baseline->title
                                 ? "Accept"
                                 : "Rerun");
    });
    write_objects("configurations", document.verdict.get_leaves(),
                  [&](const results::Assessment* verdict) { write_configuration(*verdict); });
    m_json.end_object();
    m_json.flush(m_sink);
  }

 private:
  /// Writes an array with one object per item. `write_members` writes the members of one item.
  template <class Items, class WriteMembers>
  void write_objects(std::string_view key, const Items& items, const WriteMembers& write_members) {
    m_json.write_key(key);
    m_json.begin_array();
    for (const auto& item : items) {
      m_json.begin_object();
      write_members(item);
      m_json.end_object();
    }
    m_json.end_array();
  }

  /// A row for which `is_failing` returns true has the tone `bad`, whatever its status.
  void write_table(std::string_view key, const Table& table,
                   const std::function<bool(std::size_t)>& is_failing = {}) {
    m_json.write_key(key);
    m_json.begin_object();
    m_json.write_member("notes", table.notes);
    write_objects("columns", table.columns, [&](const Column& column) {
      constexpr std::array kind_names{"word", "status", "number", "text"};
      m_json.write_member("title", column.title);
      m_json.write_member("kind", kind_names.at(static_cast<std::size_t>(column.kind)));
    });
    const auto write_row = [&](std::size_t row, serialization::JsonWriter& json) {
      auto cells = table.row(row);
      cells.push_back(is_failing && is_failing(row) ? support::concat(get_css_class(Tone::bad))
                                                    : format_tones(table, cells));
      json.begin_array(serialization::JsonLayout::compact);
      for (const auto& cell : cells) json.write_value(cell);
      json.end_array();
    };
    m_json.write_key("rows");
    write_json_rows(m_json, table.rows, write_row, m_thread_count, m_sink);
    m_json.end_object();
  }

  void write_section(const Section& section, std::string_view command_label) {
    m_json.write_member("title", section.title);
    m_json.write_member("urgent", section.urgent);
    m_json.write_member("command_label", command_label);
    write_objects("entries", section.entries, [&](const Entry& entry) {
      m_json.write_member("title", entry.title);
      m_json.write_member("text", entry.text);
      m_json.write_member("command", entry.command);
      m_json.write_member("upstream", entry.upstream);
      if (entry.points.rows > 0) write_table("points", entry.points);
    });
    write_table("table", section.table);
  }

  void write_configuration(const results::Assessment& verdict) {
    const auto& report = verdict.report;
    m_json.write_member("title_suffix", qualify_title("", verdict));
    const auto summary = summarize_cases(verdict);
    write_table("cases", make_page_case_table(summary),
                [&](std::size_t row) { return verdict.fails(summary.cases[row]); });
    write_objects("node_groups", group_nodes(summary), [&](const NodeGroup& group) {
      m_json.write_member("title", group.title);
      m_json.write_member("cases", group.cases);
    });
    write_table("limits", make_page_limit_table(report));
    write_table("atomics", make_page_atomics_table(report),
                [&](std::size_t row) { return verdict.fails(report.atomics[row].status); });
    write_timings(report);
    write_table("launches", make_launch_table(report, OutputFormat::html));
    write_table("kernels", make_page_kernel_table(report.kernels));
    write_table("properties", make_property_table(report.environment));
    write_table("nodes", make_node_table(report.nodes));
  }

  void write_timings(const model::Report& report) {
    const auto timings = results::pool_timings(report.timings);
    write_table("timings", make_timing_table(report.timings),
                [&](std::size_t row) { return !timings[row].verified; });
    write_objects("timing_values", timings, [&](const model::Timing& timing) {
      const auto write_number = [&](std::string_view key, const std::optional<double>& value) {
        m_json.write_member(key, timing.verified ? value : std::nullopt);
      };
      write_number("seconds", timing.seconds);
      write_number("low", timing.low_seconds);
      write_number("high", timing.high_seconds);
      write_number("native_ratio", timing.native_ratio);
      write_number("copy_share", timing.copy_share);
    });
  }

  int m_thread_count;
  Sink m_sink;
  std::string m_buffer;
  serialization::JsonWriter m_json{m_buffer};
};

}  // namespace

std::string_view get_css_class(Tone tone) {
  constexpr std::array<std::string_view, 4> names{"plain", "good", "notable", "bad"};
  return names.at(static_cast<std::size_t>(tone));
}

void write_page_data(const ReportDocument& document, int thread_count, const Sink& sink) {
  PageDataWriter(thread_count, sink).write_document(document);
}

}  // namespace assay::output
