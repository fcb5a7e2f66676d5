#include <assay/output/views/launch_view.hpp>
#include <assay/output/views/views.hpp>
#include <assay/output/writers/report_writer.hpp>
#include <assay/support/error.hpp>

namespace assay::output {

using support::concat;

namespace {

Table make_csv_case_table(const std::vector<model::CaseResult>& cases) {
  using enum Column::Kind;
  return {.columns = {{"status"}, {"case", text}, {"node", text}},
          .rows = cases.size(),
          .row = [&cases](std::size_t row) -> std::vector<std::string> {
            return {concat(to_string(cases[row].status)), cases[row].id, cases[row].node};
          }};
}

Table make_csv_timing_table(const std::vector<model::Timing>& timings) {
  Table table{.rows = timings.size()};
  for (const auto* title : {"backend", "probe", "variant", "node", "note"})
    table.columns.push_back({title, Column::Kind::text});
  for (const auto* title :
       {"verified", "seconds", "low_seconds", "high_seconds", "native_ratio", "copy_share"})
    table.columns.push_back({title, Column::Kind::number});
  table.row = [&timings](std::size_t row) {
    const auto& timing = timings[row];
    std::vector<std::string> cells{timing.backend, timing.probe, timing.variant,
                                   timing.node,    timing.note,  concat(timing.verified)};
    for (const auto& value : {timing.seconds, timing.low_seconds, timing.high_seconds,
                              timing.native_ratio, timing.copy_share})
      cells.push_back(value ? concat(*value) : "");
    return cells;
  };
  return table;
}

}  // namespace

void write_csv_report(const ReportDocument& document, const WriterOptions& options,
                      const support::Sink& sink) {
  const auto& report = document.verdict.report;
  constexpr auto csv = OutputFormat::csv;
  const int list_count = !report.cases.empty() + !report.kernels.empty() +
                         !report.launches.empty() + !report.timings.empty();
  if (list_count > 1 || !report.limits.empty() || !report.atomics.empty())
    throw Error("CSV holds one table, but these reports have several; choose another format");
  if (!report.kernels.empty()) return write_kernels(report, csv, options.thread_count, sink);
  const auto get_launch_configuration = [](const model::LaunchStatistics& row) {
    return row.kernel.configuration;
  };
  write_table(!report.cases.empty()
                  ? add_configuration_column(make_csv_case_table(report.cases), report.cases,
                                             &model::CaseResult::configuration)
              : !report.timings.empty()
                  ? add_configuration_column(make_csv_timing_table(report.timings), report.timings,
                                             &model::Timing::configuration)
                  : add_configuration_column(make_launch_table(report, csv), report.launches,
                                             get_launch_configuration),
              csv, options.thread_count, sink);
}

}  // namespace assay::output
