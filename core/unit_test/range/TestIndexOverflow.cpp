// More than 2^31 and 2^32 indices in one dispatch, with no large allocation.

#include "../common/boxes.hpp"

namespace {

using std::uint64_t;

constexpr int64_t past_2_to_31 = (int64_t{1} << 31) + 1001;
constexpr int64_t past_2_to_32 = (int64_t{1} << 32) + 1001;
constexpr int period_bits = 20;
constexpr int64_t period = int64_t{1} << period_bits;

/// Index i adds 2 * (i / period) + 1 to slot i % period, so a slot holds k * k after k periods.
/// A CPU needs minutes for so many atomics: there only the first `checked_slot_count` slots count.
struct PeriodCounter {
  unsigned* slots;
  int64_t checked_slot_count;
  int64_t width = 0;  ///< of the rows of an MDRange

  KOKKOS_FUNCTION void operator()(int64_t i) const {
    const int64_t slot = i & (period - 1);
    if (slot < checked_slot_count)
      Kokkos::atomic_add(slots + slot, unsigned(2 * (i >> period_bits) + 1));
  }
  KOKKOS_FUNCTION void operator()(int64_t row, int64_t column) const {
    (*this)(row* width + column);
  }
};

template <class Policy>
void expect_period_counts(const Policy& policy, int64_t n, int64_t width = 0) {
  const int64_t checked_slot_count = device().is_gpu ? period : 2048;
  const Buffer<unsigned> slots(checked_slot_count);
  Kokkos::parallel_for(policy, PeriodCounter{slots.data(), checked_slot_count, width});
  const auto get_squared_count = [&](int64_t slot) {
    const int64_t period_count = (n - slot + period - 1) / period;
    return period_count * period_count;
  };
  expect_each("squared period count", get_squared_count, slots.to_host());
}

/// Adds up 2 * i + 1, which gives n * n modulo 2^64.
struct OddNumbers {
  using value_type = uint64_t;
  int64_t width = 0;

  KOKKOS_FUNCTION void operator()(int64_t i, uint64_t& sum) const { sum += 2 * uint64_t(i) + 1; }
  KOKKOS_FUNCTION void operator()(int64_t row, int64_t column, uint64_t& sum) const {
    (*this)(row* width + column, sum);
  }
};

struct OddPrefixes {
  using value_type = uint64_t;
  int* has_mismatch;

  KOKKOS_FUNCTION void operator()(int64_t i, uint64_t& sum, bool is_final) const {
    if (is_final && sum != uint64_t(i) * uint64_t(i)) *has_mismatch = 1;
    sum += 2 * uint64_t(i) + 1;
  }
};

template <class Policy>
void expect_odd_sum(const Policy& policy, int64_t n, int64_t width = 0) {
  uint64_t sum = 0;
  Kokkos::parallel_reduce(policy, OddNumbers{width}, sum);
  expect_value("sum", uint64_t(n) * uint64_t(n), sum);
}

// A CPU takes seconds for each of these points, so its default tier has only one length of each.
bool should_run_long_points() { return device().is_gpu || full_tier(); }

template <class Index>
void check_long_range(const char* name, int64_t n, bool always) {
  if (!always && !should_run_long_points()) return;
  const Range<Kokkos::IndexType<Index>> policy(0, n);
  point(text("for ", name), [&] { expect_period_counts(policy, n); });
  point(text("reduce ", name), [&] { expect_odd_sum(policy, n); });
  if (!should_run_long_points()) return;
  point(text("scan ", name), [&] {
    const Buffer<int> has_mismatch(1);
    uint64_t total = 0;
    Kokkos::parallel_scan(policy, OddPrefixes{has_mismatch.data()}, total);
    expect_value("prefix mismatch flag", 0, has_mismatch.to_host()[0]);
    expect_value("total", uint64_t(n) * uint64_t(n), total);
  });
}

TEST(TEST_CATEGORY, range_longer_than_32_bits) {
  check_long_range<int64_t>("int64 past 2^32", past_2_to_32, true);
  check_long_range<int64_t>("int64 past 2^31", past_2_to_31, false);
  check_long_range<uint64_t>("uint64 past 2^32", past_2_to_32, false);
  check_long_range<std::uint32_t>("uint32 past 2^31", past_2_to_31, false);
}

TEST(TEST_CATEGORY, mdrange_past_32_bits) {
  using Policy = MDRange<2, default_order, Kokkos::IndexType<int64_t>>;
  for (const int64_t start : {past_2_to_31 - 1010, past_2_to_32 - 1010, -past_2_to_32}) {
    const Box box{{start, start}, {37, 21}, {0, 0}};
    point("for " + box.get_name(), [&] { expect_box_visited<Pattern::for_each, Policy>(box); });
    point("reduce " + box.get_name(), [&] { expect_box_visited<Pattern::reduce, Policy>(box); });
  }
  if (!should_run_long_points()) return;
  constexpr int64_t rows = 65539, width = 65537;
  const Policy policy({0, 0}, {rows, width});
  point("for 2^32 points", [&] { expect_period_counts(policy, rows * width, width); });
  point("reduce 2^32 points", [&] { expect_odd_sum(policy, rows * width, width); });
}

struct NestedWindow {
  Visits visits;
  int64_t begin;
  int level;

  KOKKOS_FUNCTION void operator()(const Member& team) const {
    const int64_t end = begin + visits.size;
    const auto mark = [&](int64_t i) { visits(i - begin); };
    if (level == 0) {
      Kokkos::parallel_for(Kokkos::TeamThreadRange(team, begin, end), [&](int64_t i) {
        Kokkos::single(Kokkos::PerThread(team), [&] { mark(i); });
      });
    } else if (level == 1) {
      Kokkos::parallel_for(Kokkos::TeamVectorRange(team, begin, end), mark);
    } else if (team.team_rank() == 0) {
      Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, begin, end), mark);
    }
  }
};

TEST(TEST_CATEGORY, nested_range_past_32_bits) {
  const char* const levels[] = {"TeamThreadRange", "TeamVectorRange", "ThreadVectorRange"};
  for (int level = 0; level < 3; ++level) {
    for (const int64_t begin : {past_2_to_31 - 1500, past_2_to_32 - 1500}) {
      point(text(levels[level], " begin=", begin), [&] {
        const VisitLog log(1000);
        Kokkos::parallel_for(Teams<>(1, std::min(get_safe_team_size(), 8), 4),
                             NestedWindow{log.visits(), begin, level});
        log.expect_each_once();
      });
    }
  }
}

}  // namespace
