#include <assay/results/timings.hpp>

#include <algorithm>
#include <map>

#include <assay/results/row_names.hpp>

namespace assay::results {

using model::Timing;

namespace {

Timing compute_median_timing(std::vector<const Timing*> rows) {
  const auto unverified = std::ranges::find(rows, false, &Timing::verified);
  if (unverified != rows.end()) return **unverified;
  std::ranges::sort(rows, {}, &Timing::seconds);
  auto median = *rows[rows.size() / 2];
  for (const auto* row : rows) {
    if (!row->seconds || !median.seconds || rows.size() == 1) continue;
    median.low_seconds = std::min(get_low_seconds(median), get_low_seconds(*row));
    median.high_seconds = std::max(get_high_seconds(median), get_high_seconds(*row));
  }
  return median;
}

}  // namespace

std::vector<Timing> pool_timings(const std::vector<Timing>& timings) {
  std::map<std::string, std::vector<const Timing*>> groups;
  for (const auto& timing : timings) groups[get_row_name(timing)].push_back(&timing);
  std::vector<Timing> pooled;
  pooled.reserve(groups.size());
  for (const auto& [name, rows] : groups)
    pooled.emplace_back(compute_median_timing(rows)).node.clear();
  return pooled;
}

}  // namespace assay::results
