#include <algorithm>

#include <assay/output/writers/report_writer.hpp>
#include <assay/support/text.hpp>

namespace assay::output {

using support::concat;

namespace {

// GitHub drops a job summary of more than 1 MiB.
constexpr std::size_t max_summary_bytes = 900 << 10;
constexpr std::size_t max_section_bytes = 64 << 10;
constexpr std::size_t max_section_rows = 100;
constexpr std::size_t max_cell_bytes = 500;
constexpr std::size_t max_entry_bytes = 8000;

/// Formats at max_count `max_count` entries, in a code block that disables markup, and as many
/// rows.
std::string format_markdown_section(const Section& section, std::size_t max_count) {
  auto text = concat("\n### ", section.title, "\n\n");
  std::string block;
  for (const auto& entry :
       std::span(section.entries).first(std::min(max_count, section.entries.size())))
    block += format_entry(entry, "", max_entry_bytes);
  std::string fence = "```";
  while (block.find(fence) != block.npos) fence += fence;
  if (!block.empty()) support::append(text, fence, "text\n", block, fence, "\n\n");
  if (section.entries.size() > max_count)
    support::append(text, "And ", section.entries.size() - max_count, " more.\n\n");
  if (section.table.columns.empty()) return text;

  Table table{.columns = section.table.columns,
              .rows = std::min(section.table.rows, max_count),
              .notes = section.table.notes};
  table.row = [&](std::size_t row) {
    auto cells = section.table.row(row);
    for (auto& cell : cells) cell = truncate_middle(std::move(cell), max_cell_bytes);
    return cells;
  };
  if (table.rows < section.table.rows)
    table.notes.push_back(
        concat(support::format_count(section.table.rows - table.rows, "more row"), " left out."));
  return text + format_table(table, OutputFormat::markdown);
}

}  // namespace

void write_markdown_report(const ReportDocument& document, const WriterOptions&,
                           const support::Sink& sink) {
  sink(concat("## ", truncate_middle(format_verdict(document.verdict), max_entry_bytes), "\n"));
  if (const auto platform = format_platform(document.verdict.report); !platform.empty())
    sink(concat("\n", format_markdown_code(truncate_middle(platform, max_cell_bytes)), "\n"));
  const auto sections = make_report_sections(document);
  for (const auto& section : sections) {
    const auto max_bytes = std::min(max_section_bytes, max_summary_bytes / sections.size());
    auto max_rows = max_section_rows;
    auto text = format_markdown_section(section, max_rows);
    while (text.size() > max_bytes && max_rows > 0)
      text = format_markdown_section(section, max_rows /= 2);
    sink(text);
  }
}

}  // namespace assay::output
