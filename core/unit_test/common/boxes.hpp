#pragma once

// Index boxes of any rank, and the proof that an MDRangePolicy visits each of their points once.

#include <array>
#include <numeric>

#include "suite.hpp"

namespace {

using Indices = std::vector<int64_t>;

[[maybe_unused]] inline std::string format_indices(const Indices& values) {
  std::string result;
  for (const auto value : values) result += text(result.empty() ? "" : "x", value);
  return result;
}

struct Box {
  Indices lower;
  Indices extents;
  Indices tile;  ///< zeros select Kokkos's default

  int64_t size() const {
    return std::accumulate(extents.begin(), extents.end(), int64_t{1}, std::multiplies());
  }

  [[maybe_unused]] std::string get_name() const {
    return text("from=", format_indices(lower), " extents=", format_indices(extents),
                " tile=", tile[0] == 0 ? "default" : format_indices(tile));
  }

  template <class Policy>
  Policy make_policy() const {
    typename Policy::point_type begin{}, end{};
    typename Policy::tile_type tiles{};
    for (int d = 0; d < int{Policy::rank}; ++d) {
      begin[d] = lower[d];
      end[d] = lower[d] + extents[d];
      tiles[d] = tile[d];
    }
    return Policy(begin, end, tiles);
  }
};

struct NoWork {
  KOKKOS_FUNCTION void operator()(int64_t /*slot*/) const {}
};

template <class Work, class Dimensions>
struct BoxVisitor;

/// Marks the row-major linear index of each point and calls `work` with it. As a reduction it sums
/// the linear indices.
template <class Work, std::size_t... D>
struct BoxVisitor<Work, std::index_sequence<D...>> {
  using value_type = int64_t;
  template <std::size_t>
  using Index = int64_t;

  int64_t lower[sizeof...(D)];
  int64_t extents[sizeof...(D)];
  Visits visits;
  Work work;

  BoxVisitor(const Box& box, Visits visit_counts, Work point_work)
      : lower{box.lower[D]...},
        extents{box.extents[D]...},
        visits(visit_counts),
        work(point_work) {}

  KOKKOS_FUNCTION int64_t visit(Index<D>... indices) const {
    int64_t slot = 0;
    ((slot = slot * extents[D] + (indices - lower[D])), ...);
    const bool inside = ((indices >= lower[D] && indices - lower[D] < extents[D]) && ...);
    if (visits.mark(inside ? slot : -1)) work(slot);
    return slot;
  }

  KOKKOS_FUNCTION void operator()(Index<D>... indices) const { visit(indices...); }
  KOKKOS_FUNCTION void operator()(Index<D>... indices, int64_t& sum) const {
    sum += visit(indices...);
  }
};

enum class Pattern { for_each, reduce };
enum class LimitStatus { within_limits, may_exceed_limit };

constexpr const char* get_pattern_name(Pattern pattern) {
  return pattern == Pattern::for_each ? "for" : "reduce";
}

/// Checks that a dispatch visits each point of `box` once. Returns false if `limit_status` allows
/// Kokkos to reject the dispatch and it throws.
template <Pattern P, class Policy, class Work = NoWork>
bool expect_box_visited(const Box& box, LimitStatus limit_status = LimitStatus::within_limits,
                        Work work = {}) {
  const int64_t n = box.size();
  const VisitLog log(n);
  const BoxVisitor<Work, std::make_index_sequence<Policy::rank>> visitor(box, log.visits(), work);
  int64_t sum = -1;
  const auto dispatch = [&] {
    if constexpr (P == Pattern::for_each) {
      Kokkos::parallel_for(box.make_policy<Policy>(), adapt_to_work_tag<Policy>(visitor));
    } else {
      Kokkos::parallel_reduce(box.make_policy<Policy>(), adapt_to_work_tag<Policy>(visitor), sum);
    }
  };
  if (limit_status == LimitStatus::within_limits) {
    dispatch();
  } else if (!attempt(dispatch)) {
    return false;
  }
  log.expect_each_once("visits in C order");
  if (P == Pattern::reduce) expect_value("sum", n * (n - 1) / 2, sum);
  return true;
}

}  // namespace
