#pragma once

#include <optional>
#include <string>
#include <vector>

#include <assay/output/table/table.hpp>
#include <assay/results/assessment.hpp>

namespace assay::diff {
struct Diff;
}  // namespace assay::diff

/// The content of a verdict, independent of the output format.
namespace assay::output {

/// A finding that needs more than a table row. Every member can contain text from the input.
struct Entry {
  std::string title;
  std::string text;      ///< one or more lines
  std::string command;   ///< a shell command
  std::string upstream;  ///< the reference of a known fault; only with ListLength::complete
  Table points;          ///< the points that have this cause; only with ListLength::complete
};

struct Section {
  std::string title;  ///< needs no escaping
  std::vector<Entry> entries;
  Table table;         ///< shown below the entries, if it has columns
  bool urgent = true;  ///< whether the section can affect the verdict
};

/// The input of every report writer.
struct ReportDocument {
  const results::Assessment& verdict;
  std::optional<Section> baseline;   ///< the comparison with a baseline, if one was requested
  std::optional<Table> changes;      ///< the same comparison, with the columns of the JSON format
  const diff::Diff* diff = nullptr;  ///< the same comparison, unformatted
};

/// Whether a long list of points or nodes ends in "and 3 more", or is written in full.
enum class ListLength { abbreviated, complete };

/// Such as "FAILED: 2 cases fail; 1 node never reported." It needs no escaping.
std::string format_verdict(const results::Assessment& verdict);

/// Such as "Kokkos 5.2.2, gcc 12.2.0, AMD EPYC, default tier". It may be empty.
std::string format_platform(const model::Report& report);

/// `title`, followed by the name of the configuration if `verdict` is for one of several.
std::string qualify_title(std::string_view title, const results::Assessment& verdict);

/// The non-empty sections that explain the verdict: warnings, omissions, failures, nodes, the
/// baseline, known faults and skips. Several configurations also get tables with a column for each.
std::vector<Section> make_finding_sections(const ReportDocument& document,
                                           ListLength length = ListLength::abbreviated);

/// Splits the comma-separated `nodes`. Returns no names if they are all the nodes that reported.
std::vector<std::string_view> get_node_subset(const model::Report& report, std::string_view nodes);

/// The number of cases of each backend and status.
Section make_count_section(const results::Assessment& verdict);

/// The tables that have a column for each of several configurations.
std::vector<Section> make_configuration_sections(const results::Assessment& verdict);

/// Formats an entry as lines of plain text, each of which starts with `indent`.
std::string format_entry(const Entry& entry, std::string_view indent,
                         std::size_t max_bytes = SIZE_MAX);

/// Formats the title, entries and table of a section for a terminal.
std::string format_section(Section section, bool in_colour);

/// Formats the case counts, the findings in ascending order of importance, and the verdict.
std::string format_summary(const ReportDocument& document);

}  // namespace assay::output
