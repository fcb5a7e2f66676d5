#include <assay/output/page/page_sections.hpp>

#include <algorithm>
#include <map>

#include <assay/output/page/page_tables.hpp>
#include <assay/support/text.hpp>

namespace assay::output {
namespace {

using NameList = std::vector<std::string_view>;

/// The lists that warnings, omissions and the table of configurations abbreviate: the cases that
/// were not selected, all nodes, and the nodes that share the value of a property.
std::vector<NameList> collect_name_lists(const results::Assessment& overall) {
  std::vector<NameList> lists;
  for (const auto* verdict : overall.get_leaves()) {
    const auto& omitted_cases = verdict->requests.omitted_cases;
    lists.emplace_back(omitted_cases.begin(), omitted_cases.end());
    NameList nodes;
    std::map<std::pair<std::string_view, std::string_view>, NameList> nodes_by_property;
    for (const auto& node : verdict->report.nodes) {
      nodes.push_back(node.name);
      for (const auto& [name, value] : node.environment)
        nodes_by_property[{name, value}].push_back(node.name);
    }
    std::ranges::sort(nodes);
    lists.push_back(std::move(nodes));
    for (auto& [property, names] : nodes_by_property) lists.push_back(std::move(names));
  }
  return lists;
}

/// Replaces an abbreviation of one of `lists` in `text`, such as "a, b and 3 more", by that list.
void expand_abbreviation(std::string& text, const std::vector<NameList>& lists) {
  if (text.find(" more") == text.npos) return;
  for (const auto& names : lists) {
    for (std::size_t count = 1; count < names.size() && text.find(names[count - 1]) != text.npos;
         ++count) {
      const auto abbreviation = support::abbreviate_list(names, count);
      if (const auto offset = text.find(abbreviation); offset != text.npos) {
        text.replace(offset, abbreviation.size(), support::join(names));
        return;
      }
    }
  }
}

}  // namespace

std::vector<Section> make_page_sections(const ReportDocument& document) {
  auto page_document = document;
  if (document.baseline && document.diff != nullptr)
    page_document.baseline->table = make_page_change_table(*document.diff);
  auto sections = make_finding_sections(page_document, ListLength::complete);
  const auto lists = collect_name_lists(document.verdict);
  for (auto& section : sections) {
    for (auto& entry : section.entries) expand_abbreviation(entry.title, lists);
    if (section.title != "Configurations") continue;
    section.table.row = [lists, get_cells = section.table.row](std::size_t row) {
      auto cells = get_cells(row);
      for (auto& cell : cells) expand_abbreviation(cell, lists);
      return cells;
    };
  }
  return sections;
}

}  // namespace assay::output
