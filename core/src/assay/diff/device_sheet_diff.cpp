#include <assay/diff/device_sheet_diff.hpp>

#include <map>
#include <set>

#include <assay/diff/case_diff.hpp>
#include <assay/results/case_status.hpp>
#include <assay/results/row_names.hpp>
#include <assay/support/concat.hpp>

namespace assay::diff {

using model::Report;
using results::get_severity;

namespace {

/// The values of one row in a report, one for each group of nodes.
struct SheetEntry {
  std::set<std::string> values;
  std::optional<model::Status> worst_status;

  std::string format() const {
    if (worst_status) return support::concat(to_string(*worst_status));
    std::string text;
    for (const auto& value : values)
      support::append(text, text.empty() ? "" : " or ", "(", value, ")");
    return text;
  }
};

std::map<std::string, SheetEntry> collect_sheet_entries(const Report& report) {
  std::map<std::string, SheetEntry> entries;
  for (const auto& limit : report.limits)
    entries[results::get_row_name(limit)].values.insert(results::format_limit_values(limit));
  for (const auto& cell : report.atomics) {
    auto& worst_status = entries[results::get_row_name(cell)].worst_status;
    if (!worst_status || get_severity(cell.status) > get_severity(*worst_status))
      worst_status = cell.status;
  }
  return entries;
}

Change compare_sheet_entries(const SheetEntry& before, const SheetEntry& after) {
  if (before.format().empty()) {
    return {.kind = Change::Kind::gained,
            .fails = after.worst_status && model::is_failure(*after.worst_status),
            .description = "new on the device sheet: " + after.format()};
  }
  if (after.format().empty()) {
    return {.kind = Change::Kind::lost,
            .fails = before.worst_status && get_severity(*before.worst_status) == 0,
            .description = "no longer on the device sheet; was " + before.format()};
  }
  if (before.worst_status && after.worst_status) {
    auto change = compare_statuses(*before.worst_status, *after.worst_status);
    if (after.worst_status == model::Status::known_fault)
      return {.description = change.description};
    return change;
  }
  return {.description =
              before.values == after.values ? "" : before.format() + " -> " + after.format()};
}

}  // namespace

void add_sheet_changes(const Report& before, const Report& after, Diff& diff) {
  auto old_entries = collect_sheet_entries(before);
  auto new_entries = collect_sheet_entries(after);
  for (const auto& [name, entry] : old_entries)
    diff.sheet_entries_compared += new_entries.try_emplace(name).second ? 0 : 1;
  for (const auto& [name, entry] : new_entries) {
    auto change = compare_sheet_entries(old_entries[name], entry);
    change.case_id = name;
    if (!change.description.empty()) diff.changes.push_back(std::move(change));
  }
}

}  // namespace assay::diff
