#pragma once

#include <map>
#include <string_view>
#include <tuple>

#include <assay/capture/capture.hpp>
#include <assay/trace/live_report.hpp>

namespace assay::trace {

/// Matches launches with their device times. Another thread delivers the times, usually after the
/// launch is recorded, but for a short kernel possibly before. Not thread-safe.
class DeviceTimes {
 public:
  void add_launch(const capture::RawLaunch& launch, LiveReport::Counters* row) {
    const auto key = make_key(launch);
    if (const auto time = m_pending_times.extract(key)) return row->add_time(time.mapped());
    insert_bounded(m_pending_launches, key, row);
  }

  void add_time(const capture::RawLaunch& launch, std::uint64_t nanoseconds) {
    const auto key = make_key(launch);
    if (const auto row = m_pending_launches.extract(key))
      return row.mapped()->add_time(nanoseconds);
    insert_bounded(m_pending_times, key, nanoseconds);
  }

 private:
  /// Above this count, the oldest unmatched entry is discarded.
  static constexpr std::size_t max_unmatched = 1 << 19;

  using Key = std::pair<std::uint64_t, std::size_t>;

  /// The nodes of a graph share a correlation id, so their key also hashes the symbol, grid and
  /// block.
  static Key make_key(const capture::RawLaunch& launch) {
    if (!launch.in_graph) return {launch.correlation_id, 0};
    auto hash = std::hash<std::string_view>()(launch.symbol);
    for (const auto& sizes : {launch.grid, launch.block}) {
      for (const auto size : sizes.value_or(Extents())) hash = hash * 1'000'003 + size;
    }
    return {launch.correlation_id, hash};
  }

  template <class Value>
  static void insert_bounded(std::multimap<Key, Value>& unmatched, const Key& key, Value value) {
    if (unmatched.size() == max_unmatched) unmatched.erase(unmatched.begin());
    unmatched.emplace_hint(unmatched.end(), key, value);
  }

  std::multimap<Key, LiveReport::Counters*> m_pending_launches;
  std::multimap<Key, std::uint64_t> m_pending_times;
};

}  // namespace assay::trace
