#include <algorithm>

#include <assay/output/views/views.hpp>
#include <assay/serialization/report_json.hpp>
#include <assay/support/concat.hpp>

namespace assay::output {

using diff::Change;
using support::concat;
using support::format_count;

namespace {

std::string format_kernel_json(const Kernel* kernel) {
  std::string json;
  if (kernel != nullptr) serialization::append_kernel_json(json, *kernel);
  return json;
}

std::vector<std::string> make_change_row(const Change& change, OutputFormat format) {
  const auto* kernel = change.after != nullptr ? change.after : change.before;
  const Kernel case_placeholder{.name = change.case_id};
  const auto& subject = kernel != nullptr ? *kernel : case_placeholder;
  const std::string kind(Change::kind_names[static_cast<std::size_t>(change.kind)]);
  if (format == OutputFormat::table || format == OutputFormat::markdown) {
    return {kind, subject.target, format_name_with_variant(subject.name, subject.variant),
            change.description};
  }
  std::vector<std::string> cells{kind,
                                 subject.target,
                                 subject.name,
                                 change.description,
                                 subject.variant,
                                 concat(change.fails),
                                 concat(change.ambiguous)};
  if (format == OutputFormat::json)
    cells.insert(cells.end(),
                 {format_kernel_json(change.before), format_kernel_json(change.after)});
  return cells;
}

std::vector<std::string> make_diff_notes(const diff::Diff& diff) {
  std::vector<std::string> compared;
  for (const auto& [count, noun] : {std::pair(diff.labels_compared, "label"),
                                    {diff.kernels_compared, "kernel"},
                                    {diff.cases_compared, "case"},
                                    {diff.timings_compared, "timing"},
                                    {diff.sheet_entries_compared, "device sheet value"}}) {
    if (count > 0) compared.push_back(format_count(count, noun));
  }
  std::string counts = compared.empty() ? "Nothing" : compared[0];
  for (std::size_t i = 1; i < compared.size(); ++i)
    support::append(counts, i + 1 == compared.size() ? " and " : ", ", compared[i]);
  counts += " compared: ";
  for (std::size_t kind = 0; kind < static_cast<std::size_t>(Change::Kind::unknown); ++kind) {
    const auto count =
        std::ranges::count(diff.changes, static_cast<Change::Kind>(kind), &Change::kind);
    support::append(counts, kind == 0 ? "" : ", ", count, " ", Change::kind_names[kind]);
  }
  std::vector<std::string> notes{counts += '.'};
  if (diff.kernels_compared > 0) {
    notes.push_back(concat("Over those kernels: spilling ", diff.before.spilling_kernels, " -> ",
                           diff.after.spilling_kernels, ", private bytes ",
                           diff.before.private_bytes, " -> ", diff.after.private_bytes,
                           ", registers ", diff.before.registers, " -> ", diff.after.registers,
                           "."));
  }
  if (diff.kernels_without_metrics > 0) {
    notes.push_back(concat(format_count(diff.kernels_without_metrics, "kernel"),
                           " not compared, for lack of final metrics."));
  }
  const auto unknown_count = std::ranges::count(diff.changes, Change::Kind::unknown, &Change::kind);
  if (unknown_count > 0) {
    notes.push_back(concat(format_count(unknown_count, "row"),
                           " with the verdict unknown: a regression there would not show."));
  }
  const auto* success =
      unknown_count > 0 ? "No regression in what was compared." : "No regression.";
  const auto regression_count = std::ranges::count(diff.changes, true, &Change::fails);
  notes.push_back(regression_count == 0
                      ? success
                      : concat(format_count(regression_count, "regression"), ", listed first."));
  return notes;
}

}  // namespace

Table make_diff_table(const diff::Diff& diff, OutputFormat format) {
  using enum Column::Kind;
  const bool has_configurations = std::ranges::any_of(
      diff.changes, [](const Change& change) { return !change.configuration.empty(); });
  const auto make_row = [&diff, format, has_configurations](std::size_t index) {
    auto cells = make_change_row(diff.changes[index], format);
    if (has_configurations) cells.insert(cells.begin() + 1, diff.changes[index].configuration);
    return cells;
  };
  Table table{.key = "changes",
              .columns = {{"verdict", status}, {"target", text}, {"name", text}, {"change", text}},
              .rows = diff.changes.size(),
              .row = make_row,
              .notes = make_diff_notes(diff),
              .conclusion = diff.fails() ? Tone::bad : Tone::good};
  auto& columns = table.columns;
  if (has_configurations) columns.insert(columns.begin() + 1, {"configuration", text});
  if (format == OutputFormat::csv || format == OutputFormat::json) {
    columns.insert(columns.end(), {{"variant", text}, {"fails", number}, {"ambiguous", number}});
  }
  if (format == OutputFormat::json)
    columns.insert(columns.end(), {{"before", number}, {"after", number}});
  return table;
}

}  // namespace assay::output
