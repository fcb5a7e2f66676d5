#pragma once

#include <deque>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <assay/capture/capture.hpp>
#include <assay/trace/live_report.hpp>

namespace assay::trace {

/// A launch, or a dispatch without one, and where in the program it happened.
struct Event {
  std::string_view label;
  std::string_view region;
  std::string_view pattern;
  std::string_view backend;
  std::optional<bool> succeeded;
  capture::RawLaunch launch;
};

/// Finds the row of an event without allocating, and bounds the number of rows. Not thread-safe.
class RowIndex {
 public:
  static constexpr std::size_t max_rows = 20'000;
  static constexpr std::size_t max_extra_failed_rows = 1'000;
  /// The limit for one label, region and kernel. Further grids share a row whose grid is null; at
  /// twice the limit, the block is null too.
  static constexpr std::size_t max_shapes = 64;

  /// Returns the counters of the event's row, or null if there is none yet. First clears the fields
  /// of `event` that would exceed the row limits.
  LiveReport::Counters* find(Event& event);

  LiveReport::Counters* add(const Event& event, const LiveReport::Counters& counters);

  bool has_overflowed() const { return m_overflowed; }

 private:
  struct Shape {
    std::optional<Extents> grid;
    std::optional<Extents> block;
    Count dynamic_shared_bytes;
    LiveReport::Counters* counters;
  };

  /// The events that differ only in grid, block and dynamic shared bytes.
  struct Site {
    std::string label, region, symbol, error;
    Event key;
    std::vector<Shape> shapes;
  };

  Site* find_site(const Event& event);
  LiveReport::Counters* find_shape(Event& event);

  std::unordered_multimap<std::size_t, Site> m_sites;
  std::deque<LiveReport::Counters> m_counters;
  bool m_overflowed = false;
};

}  // namespace assay::trace
