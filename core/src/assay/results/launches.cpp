#include <assay/results/launches.hpp>

#include <algorithm>
#include <iterator>
#include <set>
#include <unordered_map>

#include <assay/model/trace_properties.hpp>
#include <assay/results/trace_ranks.hpp>
#include <assay/serialization/report_json.hpp>
#include <assay/support/sort.hpp>

namespace assay::results {

using model::LaunchStatistics;
using model::Report;

namespace {

/// Replaces the `trace.*` properties of a single process by a record and its summary.
void convert_to_records(Report& report) {
  if (report.environment.contains(trace_properties::records)) return;
  const auto records = trace_records::read_records(report);
  if (records.empty()) return;
  std::erase_if(report.environment, [](const auto& property) {
    return property.first.starts_with(trace_properties::prefix);
  });
  trace_records::append_record(report.environment, records[0]);
}

bool has_launches_without_records(const Report& report) {
  return !report.launches.empty() && !trace_records::has_records(report);
}

std::vector<std::string> find_problems(const Report& report, bool expect_all_runs) {
  const auto records = trace_records::read_records(report);
  const auto runs = trace_records::group_by_run(records);
  std::vector<std::string> problems;
  trace_records::check_records(records, problems);
  for (const auto& run : runs) trace_records::check_run(run, problems);
  if (expect_all_runs) trace_records::check_run_set(runs, problems);
  return problems;
}

}  // namespace

void combine_launches(std::vector<LaunchStatistics>& launches) {
  std::vector<LaunchStatistics> combined;
  std::unordered_map<std::string, std::size_t> indices;
  for (auto& row : launches) {
    if (row.count == 0) continue;  // its process was killed as it added the row
    std::string identity;
    serialization::append_launch_identity(identity, row);
    const auto [entry, is_new] = indices.try_emplace(std::move(identity), combined.size());
    if (is_new) {
      combined.push_back(std::move(row));
      continue;
    }
    auto& sum = combined[entry->second];
    sum.count = trace_records::add_counts(sum.count, row.count);
    sum.timed_count = trace_records::add_counts(sum.timed_count, row.timed_count);
    if (row.seconds) sum.seconds = sum.seconds.value_or(0) + *row.seconds;
  }
  support::sort_by(combined, [](const LaunchStatistics& row) {
    return std::tuple(!row.failed(), -row.seconds.value_or(0), -row.count);
  });
  launches = std::move(combined);
}

void merge_traces(Report& merged, Report& part) {
  const bool pools_baseline =
      (has_launches_without_records(merged) && trace_records::has_records(part)) ||
      (has_launches_without_records(part) && trace_records::has_records(merged));
  convert_to_records(merged);
  convert_to_records(part);
  auto records = trace_records::read_records(part);
  if (pools_baseline) {
    records.push_back({{trace_properties::problem,
                        "merged with launches of an unknown run, such as those of a baseline"}});
  }
  if (!records.empty() && !trace_records::has_records(merged))
    merged.environment.erase(trace_properties::program);
  for (auto& record : records) trace_records::append_record(merged.environment, std::move(record));
  part.environment.erase(trace_properties::rank);
  std::ranges::move(part.launches, std::back_inserter(merged.launches));
}

std::vector<std::string> find_run_problems(const Report& report) {
  return find_problems(report, false);
}

std::vector<std::string> find_trace_problems(const Report& report) {
  return find_problems(report, true);
}

Kernel get_launched_kernel(const LaunchStatistics& launches) {
  auto kernel = launches.kernel;
  kernel.preferred_block_size = launches.block_size();
  return kernel;
}

void add_launched_kernels(const std::vector<LaunchStatistics>& launches,
                          std::vector<Kernel>& kernels) {
  std::set<std::string> identities;
  for (const auto& row : launches) {
    if (row.succeeded != true || row.kernel.symbol.empty()) continue;
    auto kernel = get_launched_kernel(row);
    std::string identity;
    serialization::append_kernel_json(identity, kernel);
    if (identities.insert(std::move(identity)).second) kernels.push_back(std::move(kernel));
  }
}

void LaunchTotal::add(const LaunchStatistics& launches) {
  rows.push_back(&launches);
  count = trace_records::add_counts(count, launches.count);
}

std::optional<double> LaunchTotal::seconds() const {
  std::optional<double> sum;
  for (const auto* row : rows) {
    if (row->succeeded == true && row->timed_count < row->count) return std::nullopt;
    if (row->seconds) sum = sum.value_or(0) + *row->seconds;
  }
  return sum;
}

std::map<std::string_view, LaunchTotal> sum_launches_by_label(
    const std::vector<LaunchStatistics>& launches) {
  std::map<std::string_view, LaunchTotal> totals;
  for (const auto& row : launches) totals[row.title()].add(row);
  return totals;
}

}  // namespace assay::results
