#pragma once

#include <assay/budget/budget.hpp>
#include <assay/diff/diff.hpp>
#include <assay/model/report.hpp>
#include <assay/output/table/table.hpp>
#include <assay/support/text.hpp>

namespace assay::output {

/// Writes the output of `assay scan`. JSON is the whole report, CSV has every metric of each
/// kernel, and text and Markdown have the columns of make_short_kernel_table.
void write_kernels(const model::Report& report, OutputFormat format, int thread_count,
                   const support::Sink& sink);

/// Begins the object of `report` and writes all its members, the kernels on `thread_count` threads.
/// The caller may add members, and must end the object and flush `json`.
void write_report_members(serialization::JsonWriter& json, const model::Report& report,
                          int thread_count, const support::Sink& sink);

/// One row per kernel, with the metrics that fit on a line. `kernels` must outlive the table.
Table make_short_kernel_table(const std::vector<Kernel>& kernels);

/// One row per change; CSV and JSON have more columns. `diff` must outlive the table.
Table make_diff_table(const diff::Diff& diff, OutputFormat format);

/// One row per violation. `result` must outlive the table.
Table make_budget_table(const budget::BudgetResult& result, std::size_t kernel_count);

/// Appends the column `configuration` if `rows` have one. Row i of `table` must show `rows[i]`.
template <class Row, class GetConfiguration>
Table add_configuration_column(Table table, const std::vector<Row>& rows,
                               GetConfiguration get_configuration) {
  if (rows.empty() || std::invoke(get_configuration, rows[0]).empty()) return table;
  table.columns.push_back({"configuration", Column::Kind::text});
  table.row = [&rows, get_configuration, get_cells = table.row](std::size_t row) {
    auto cells = get_cells(row);
    cells.push_back(std::invoke(get_configuration, rows[row]));
    return cells;
  };
  return table;
}

/// Returns `name (variant)`, or `name` if `variant` is empty.
std::string format_name_with_variant(std::string_view name, std::string_view variant);

}  // namespace assay::output
