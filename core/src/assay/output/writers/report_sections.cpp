#include <algorithm>

#include <assay/output/views/launch_view.hpp>
#include <assay/output/views/result_tables.hpp>
#include <assay/output/views/views.hpp>
#include <assay/output/writers/report_writer.hpp>
#include <assay/support/sort.hpp>
#include <assay/support/text.hpp>

namespace assay::output {
namespace {

constexpr std::size_t max_listed_kernels = 20;

/// The first kernels in this order: those that spill, then by decreasing register count.
Table make_top_kernel_table(const std::vector<Kernel>& kernels) {
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    if (kernels[i].registers || kernels[i].private_bytes || kernels[i].max_block_size)
      order.push_back(i);
  }
  support::sort_by(order, [&](std::size_t i) {
    return std::pair(kernels[i].spills != true, -kernels[i].registers.value_or(0));
  });
  auto table = make_short_kernel_table(kernels);
  if (order.empty())
    table.notes[0] = support::format_count(kernels.size(), "kernel") + " without metrics.";
  order.resize(table.rows = std::min(order.size(), max_listed_kernels));
  table.row = [order, get_cells = table.row](std::size_t row) { return get_cells(order[row]); };
  if (table.rows < kernels.size()) table.notes.emplace_back("`assay scan` lists them all.");
  return table;
}

}  // namespace

std::vector<Section> make_report_sections(const ReportDocument& document) {
  auto sections = make_finding_sections(document);
  for (const auto* verdict : document.verdict.get_leaves()) {
    const auto& report = verdict->report;
    const auto add_table = [&](const char* title, Table table) {
      sections.push_back({qualify_title(title, *verdict), {}, std::move(table)});
    };
    if (!report.cases.empty()) sections.push_back(make_count_section(*verdict));
    if (!report.limits.empty()) add_table("Device sheet", make_limit_table(report));
    if (!report.atomics.empty()) add_table("Atomics", make_atomics_table(report));
    if (!report.timings.empty()) add_table("Timings", make_timing_table(report.timings));
    if (!report.launches.empty())
      add_table("Launches", make_launch_table(report, OutputFormat::table));
    if (!report.kernels.empty()) add_table("Kernels", make_top_kernel_table(report.kernels));
  }
  return sections;
}

}  // namespace assay::output
