#include <algorithm>

#include <assay/output/sections.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/text.hpp>

namespace assay::output {

using support::append;
using support::concat;
using support::escape_control_characters;

std::string format_entry(const Entry& entry, std::string_view indent, std::size_t max_bytes) {
  auto text =
      concat(indent, escape_control_characters(truncate_middle(entry.title, max_bytes)), "\n");
  const auto body = truncate_middle(entry.text, max_bytes);
  for (const auto line : support::split_list(body, "\n"))
    append(text, indent, "  ", escape_control_characters(line), "\n");
  if (entry.command.size() > max_bytes) return text += "  (the command is too long to show)\n";
  if (!entry.command.empty())
    append(text, indent, "  $ ", escape_control_characters(entry.command), "\n");
  return text;
}

std::string format_section(Section section, bool in_colour) {
  auto text = concat(section.title, ":\n");
  for (const auto& entry : section.entries) text += format_entry(entry, "  ");
  section.table.in_colour = in_colour;
  if (!section.table.columns.empty()) text += format_table(section.table, OutputFormat::table);
  return text;
}

std::string format_summary(const ReportDocument& document) {
  constexpr std::size_t max_urgent_entries = 15;
  std::string text;
  if (const auto platform = format_platform(document.verdict.report); !platform.empty())
    append(text, escape_control_characters(platform), "\n");
  for (const auto* verdict : document.verdict.get_leaves()) {
    if (!verdict->report.cases.empty()) text += format_section(make_count_section(*verdict), false);
  }
  auto sections = make_finding_sections(document);
  std::ranges::reverse(sections);  // the most important last, where a log ends
  for (auto& section : sections) {
    if (const auto count = section.entries.size(); section.urgent && count > max_urgent_entries) {
      section.entries.resize(max_urgent_entries);
      section.entries.push_back({concat("and ", count - max_urgent_entries, " more")});
    }
    text += format_section(std::move(section), false);
  }
  return concat(text, format_verdict(document.verdict), "\n");
}

}  // namespace assay::output
