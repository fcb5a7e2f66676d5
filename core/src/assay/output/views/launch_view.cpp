#include <assay/output/views/launch_view.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include <assay/model/metric.hpp>
#include <assay/output/views/views.hpp>
#include <assay/results/launches.hpp>
#include <assay/serialization/report_json.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/text.hpp>

namespace assay::output {

using model::LaunchStatistics;
using support::concat;

namespace {

template <class Value>
std::string format_optional(const std::optional<Value>& value, const char* unknown_text) {
  return value ? concat(*value) : unknown_text;
}

/// Such as `1x128`: trailing extents of 1 are omitted.
std::string format_optional(const std::optional<Extents>& extents, const char* unknown_text) {
  if (!extents) return unknown_text;
  const auto [x, y, z] = *extents;
  return z != 1 ? concat(x, "x", y, "x", z) : y != 1 ? concat(x, "x", y) : concat(x);
}

Table make_full_launch_table(const std::vector<LaunchStatistics>& launches) {
  Table table{.rows = launches.size()};
  for (const auto* title : {"label", "region", "pattern", "backend", "name", "target", "error",
                            "cause", "symbol", "grid", "block"})
    table.columns.push_back({title, Column::Kind::text});
  for (const auto* title :
       {"dynamic_shared_bytes", "in_graph", "succeeded", "count", "timed_count", "seconds"})
    table.columns.push_back({title, Column::Kind::number});
  for (const auto& metric : model::get_kernel_metrics(model::MetricSource::trace))
    table.columns.push_back({metric.key, Column::Kind::number});
  table.row = [&launches](std::size_t index) {
    const auto& row = launches[index];
    std::vector<std::string> cells{row.label,
                                   row.region,
                                   row.pattern,
                                   row.backend,
                                   row.kernel.name,
                                   row.kernel.target,
                                   row.error,
                                   row.cause,
                                   row.kernel.symbol,
                                   format_optional(row.grid, ""),
                                   format_optional(row.block, ""),
                                   format_optional(row.dynamic_shared_bytes, ""),
                                   concat(row.in_graph),
                                   format_optional(row.succeeded, ""),
                                   concat(row.count),
                                   concat(row.timed_count),
                                   format_optional(row.seconds, "")};
    for (const auto& metric : model::get_kernel_metrics(model::MetricSource::trace)) {
      const auto value = metric.get(row.kernel);
      cells.push_back(value ? metric.format_value(*value) : "");
    }
    return cells;
  };
  return table;
}

/// The launches that differ only in their grid.
struct LaunchGroup {
  LaunchStatistics sum;
  std::optional<Extents> min_grid;
  std::optional<Extents> max_grid;
};

std::vector<LaunchGroup> group_launches(std::vector<LaunchStatistics> rows) {
  const auto get_identity_key = [](const LaunchStatistics& row) {
    std::string text;
    serialization::append_launch_identity(text, row);
    return text;
  };
  std::erase_if(rows,
                [](const LaunchStatistics& row) { return row.is_memset() && !row.succeeded; });
  std::map<std::string, std::vector<std::optional<Extents>>> grids;
  for (auto& row : rows) {
    const auto grid = std::exchange(row.grid, std::nullopt);
    grids[get_identity_key(row)].push_back(grid);
  }
  results::combine_launches(rows);
  std::vector<LaunchGroup> groups;
  for (auto& row : rows) {
    const auto [smallest, largest] = std::ranges::minmax(grids[get_identity_key(row)], {}, volume);
    groups.push_back({std::move(row), smallest, largest});
  }
  return groups;
}

std::vector<std::string> make_device_cells(const LaunchGroup& group) {
  const auto& kernel = group.sum.kernel;
  const char* unknown_text = kernel.symbol.empty() && !group.sum.failed() ? "-" : "?";
  auto grid = format_optional(group.min_grid, unknown_text);
  if (group.max_grid != group.min_grid)
    grid = group.min_grid ? concat(grid, "..", format_optional(group.max_grid, "")) : "many";
  return {grid,
          format_optional(group.sum.block, unknown_text),
          format_optional(group.sum.dynamic_shared_bytes, unknown_text),
          format_optional(kernel.registers, unknown_text),
          format_optional(kernel.private_bytes, unknown_text),
          !kernel.spills   ? unknown_text
          : *kernel.spills ? "yes"
                           : "no",
          kernel.occupancy ? concat(std::lround(100 * *kernel.occupancy), "%") : unknown_text};
}

std::string describe_launch(const LaunchStatistics& row, std::size_t max_name_size) {
  if (row.failed()) return concat("FAILED: ", row.error, row.cause.empty() ? "" : ": ", row.cause);
  if (!row.succeeded) return concat(row.pattern, ", no launch seen");
  const auto description = row.kernel.name.empty()
                               ? concat(row.pattern, " on ", row.backend)
                               : truncate_middle(row.kernel.name, max_name_size);
  return concat(row.in_graph ? "graph: " : "", description);
}

std::vector<std::string> make_launch_notes(const model::Report& report,
                                           std::size_t omitted_row_count) {
  results::LaunchTotal all, failed, unobserved;
  bool is_partly_timed = false;
  for (const auto& row : report.launches) {
    (row.succeeded ? all : unobserved).add(row);
    if (row.failed()) failed.add(row);
    is_partly_timed |= row.seconds && row.timed_count < row.count;
  }
  std::vector<std::string> notes{
      concat(all.count, all.count == 1 ? " launch" : " launches", " under ",
             support::format_count(results::sum_launches_by_label(report.launches).size(), "label"),
             ", ", failed.count, " failed.")};
  if (omitted_row_count > 0)
    support::append(notes[0], " `assay report` shows ",
                    support::format_count(omitted_row_count, "more line"), ".");
  if (unobserved.count > 0) {
    notes.push_back(concat("No launch was seen for ", unobserved.count,
                           " more, as for an empty range or a memset."));
  }
  if (is_partly_timed) notes.emplace_back("A time with > covers only some of its launches.");
  return notes;
}

}  // namespace

Table make_launch_table(const model::Report& report, OutputFormat format, std::size_t max_rows) {
  if (format == OutputFormat::csv) return make_full_launch_table(report.launches);
  using enum Column::Kind;
  const auto any_launch = [&](auto predicate) {
    return std::ranges::any_of(report.launches, predicate);
  };
  const bool has_times =
      any_launch([](const LaunchStatistics& row) { return row.seconds.has_value(); });
  const bool has_device_launches = any_launch(
      [](const LaunchStatistics& row) { return row.block || row.kernel.max_block_size; });
  const bool has_regions =
      any_launch([](const LaunchStatistics& row) { return !row.region.empty(); });
  auto groups = group_launches(report.launches);
  const bool is_page = format == OutputFormat::html;  // which clamps long text itself
  const std::size_t max_name_size = is_page ? SIZE_MAX : 100;
  const std::size_t max_label_size = is_page ? SIZE_MAX : 60;

  Table table{.columns = {{"count", number}}, .rows = std::min(groups.size(), max_rows)};
  if (has_times) table.columns.push_back({"time", number});
  for (const auto* title :
       {"grid", "block", "shared", "registers", "private", "spills", "occupancy"}) {
    if (has_device_launches) table.columns.push_back({title, number});
  }
  if (has_regions) table.columns.push_back({"region", text});
  table.columns.insert(table.columns.end(), {{"label", text}, {"kernel", text}});
  table.notes = make_launch_notes(report, groups.size() - table.rows);
  table.row = [=, groups = std::move(groups)](std::size_t index) {
    const auto& sum = groups[index].sum;
    std::vector<std::string> cells{concat(sum.count)};
    const auto* bound = sum.timed_count < sum.count ? ">" : "";
    if (has_times)
      cells.push_back(sum.seconds ? bound + support::format_duration(*sum.seconds) : "-");
    if (has_device_launches)
      std::ranges::move(make_device_cells(groups[index]), std::back_inserter(cells));
    if (has_regions) cells.push_back(truncate_middle(sum.region, max_label_size));
    cells.insert(cells.end(),
                 {truncate_middle(sum.failed() ? sum.title() : sum.label, max_label_size),
                  describe_launch(sum, max_name_size)});
    return cells;
  };
  return table;
}

}  // namespace assay::output
