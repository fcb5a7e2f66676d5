#include <algorithm>
#include <array>
#include <cmath>

#include <assay/model/metric.hpp>
#include <assay/output/views/views.hpp>
#include <assay/serialization/report_json.hpp>
#include <assay/support/concat.hpp>

namespace assay::output {

using serialization::JsonWriter;
using support::concat;

namespace {

std::string format_metric_cell(const Kernel& kernel, const model::AnyMetric& metric,
                               const char* unknown_text) {
  const auto value = metric.get(kernel);
  return value ? metric.format_value(*value) : unknown_text;
}

Table make_full_kernel_table(const std::vector<Kernel>& kernels) {
  Table table{.rows = kernels.size()};
  for (const auto* title : {"name", "variant", "target"})
    table.columns.push_back({title, Column::Kind::text});
  for (const auto& metric : model::get_kernel_metrics())
    table.columns.push_back({metric.key, Column::Kind::number});
  for (const auto* title : {"file", "symbol"}) table.columns.push_back({title, Column::Kind::text});
  table.row = [&kernels](std::size_t row) {
    const auto& kernel = kernels[row];
    std::vector<std::string> cells{kernel.name, kernel.variant, kernel.target};
    for (const auto& metric : model::get_kernel_metrics())
      cells.push_back(format_metric_cell(kernel, metric, ""));
    cells.insert(cells.end(), {kernel.file, kernel.symbol});
    return cells;
  };
  return table;
}

std::vector<std::string> make_short_kernel_row(const Kernel& kernel, bool with_atomics) {
  const auto format_cell = [&](const char* key, const char* unknown_text = "?") {
    return format_metric_cell(kernel, model::get_metric(key), unknown_text);
  };
  auto bound = format_cell("launch_bound_threads", "-");
  if (kernel.launch_bound_blocks) support::append(bound, "x", *kernel.launch_bound_blocks);
  const bool is_fully_occupied =
      kernel.occupancy_limit == OccupancyLimit::threads && kernel.occupancy == 1;
  std::vector<std::string> cells{
      kernel.target,
      format_cell("registers"),
      format_cell("private_bytes"),
      !kernel.spills   ? "?"
      : *kernel.spills ? "yes"
                       : "no",
      format_cell("static_shared_bytes"),
      format_cell("argument_bytes"),
      bound,
      format_cell(kernel.is_final() ? "code_bytes" : "code"),
      format_cell("launch_mechanism", "-"),
      kernel.occupancy ? concat(std::lround(100 * *kernel.occupancy), "%") : "?",
      is_fully_occupied ? "-" : format_cell("occupancy_limit")};
  if (with_atomics) cells.push_back(format_cell("atomics"));
  cells.push_back(format_name_with_variant(kernel.name, kernel.variant));
  return cells;
}

std::vector<std::string> make_kernel_notes(const std::vector<Kernel>& kernels) {
  if (kernels.empty()) return {"No GPU kernels to list."};
  const auto count_rows = [&](CodeKind code) -> std::size_t {
    return std::ranges::count(kernels, code, &Kernel::code);
  };
  std::vector<std::string> notes;
  if (const auto listed_count =
          kernels.size() - count_rows(CodeKind::bitcode) - count_rows(CodeKind::unread);
      listed_count > 0) {
    notes.push_back(concat(support::format_count(listed_count, "kernel"), ", ",
                           std::ranges::count(kernels, true, &Kernel::spills),
                           " spilling. Sizes are in bytes; ? is unknown."));
  }
  constexpr std::array<std::pair<CodeKind, std::string_view>, 5> explanations{{
      {CodeKind::relocatable,
       "calls code that is not linked yet, so the metrics are not final. Scan the linked program."},
      {CodeKind::ptx,
       "only PTX, which the driver compiles at run time. Build with the GPU's own sm_ target."},
      {CodeKind::spirv,
       "only SPIR-V, which the driver compiles at run time. Build with -fsycl-targets=spir64_gen."},
      {CodeKind::bitcode, "only bitcode, which the linker compiles. Scan the linked program."},
      {CodeKind::unread, "could hold device code that was not read; the name gives the reason."},
  }};
  for (const auto& [code, explanation] : explanations) {
    if (count_rows(code) > 0)
      notes.push_back(concat(support::format_count(count_rows(code), "row"), ": ", explanation));
  }
  return notes;
}

}  // namespace

Table make_short_kernel_table(const std::vector<Kernel>& kernels) {
  using enum Column::Kind;
  const bool with_atomics =
      std::ranges::any_of(kernels, [](const Kernel& kernel) { return kernel.atomics.has_value(); });
  Table table{
      .columns = {{"target", text},
                  {"registers", number},
                  {"private", number},
                  {"spills"},
                  {"shared", number},
                  {"arguments", number},
                  {"bound", number},
                  {"code", number},
                  {"launch"},
                  {"occupancy", number},
                  {"limit"}},
      .rows = kernels.size(),
      .row = [&kernels, with_atomics](
                 std::size_t row) { return make_short_kernel_row(kernels[row], with_atomics); },
      .notes = make_kernel_notes(kernels)};
  if (with_atomics) table.columns.push_back({"atomics"});
  table.columns.push_back({"name", text});
  return table;
}

std::string format_name_with_variant(std::string_view name, std::string_view variant) {
  return variant.empty() ? concat(name) : concat(name, " (", variant, ")");
}

void write_kernels(const model::Report& report, OutputFormat format, int thread_count,
                   const support::Sink& sink) {
  const auto& kernels = report.kernels;
  if (format != OutputFormat::json) {
    auto table = format == OutputFormat::csv ? make_full_kernel_table(kernels)
                                             : make_short_kernel_table(kernels);
    return write_table(add_configuration_column(std::move(table), kernels, &Kernel::configuration),
                       format, thread_count, sink);
  }
  std::string text;
  JsonWriter json(text);
  write_report_members(json, report, thread_count, sink);
  json.end_object();
  sink(text + "\n");
}

void write_report_members(JsonWriter& json, const model::Report& report, int thread_count,
                          const support::Sink& sink) {
  serialization::write_report_head(json, report);
  const auto write_row = [&](std::size_t index, JsonWriter& row_json) {
    serialization::write_kernel_json(row_json, report.kernels[index]);
  };
  write_json_rows(json, report.kernels.size(), write_row, thread_count, sink);
}

}  // namespace assay::output
