// Ranges with each schedule, chunk size and start: the work is split without gap or overlap.

#include "../common/suite.hpp"

namespace {

struct OffsetVisitor {
  using value_type = int64_t;
  Visits visits;
  int64_t begin;
  int64_t* prefixes;

  KOKKOS_FUNCTION void operator()(int64_t i) const { visits(i - begin); }
  KOKKOS_FUNCTION void operator()(int64_t i, int64_t& sum) const {
    sum += visits.mark(i - begin) ? i - begin : 0;
  }
  KOKKOS_FUNCTION void operator()(int64_t i, int64_t& count, bool is_final) const {
    const bool is_out_of_range = i < begin || i - begin >= visits.size;  // in any pass
    if ((is_final || is_out_of_range) && visits.mark(i - begin)) prefixes[i - begin] = count;
    ++count;
  }
};

template <class Policy>
void expect_all_patterns(const Policy& policy) {
  const int64_t begin = policy.begin();
  const int64_t n = policy.end() - policy.begin();
  const VisitLog iterated(n), reduced(n), scanned(n);
  const Buffer<int64_t> prefixes(n);
  int64_t sum = -1;
  Kokkos::parallel_for(policy,
                       adapt_to_work_tag<Policy>(OffsetVisitor{iterated.visits(), begin, nullptr}));
  Kokkos::parallel_reduce(
      policy, adapt_to_work_tag<Policy>(OffsetVisitor{reduced.visits(), begin, nullptr}), sum);
  Kokkos::parallel_scan(
      policy, adapt_to_work_tag<Policy>(OffsetVisitor{scanned.visits(), begin, prefixes.data()}));
  iterated.expect_each_once("for visits");
  reduced.expect_each_once("reduce visits");
  scanned.expect_each_once("scan visits");
  expect_value("sum", n * (n - 1) / 2, sum);
  if (n > 0) expect_each("prefixes", [](int64_t i) { return i; }, prefixes.to_host());
}

template <class Schedule, class... Traits>
void sweep_ranges(const char* variant) {
  using Policy = Range<Kokkos::IndexType<int64_t>, Kokkos::Schedule<Schedule>, Traits...>;
  for (const auto n :
       sweep_of({0, 1, 2, 3, 5, 127, 1000, 70001}, {4, 7, 8, 9, 128, 129, 1024, 3000017})) {
    for (const int64_t begin : {0L, 13L, -500L, (1L << 32) - 60}) {
      for (const int chunk : sweep_of<int>({0, 8}, {1, 64})) {
        point(text(variant, " n=", n, " begin=", begin, " chunk=", chunk), [&] {
          Policy policy(begin, begin + n);
          if (chunk > 0) policy.set_chunk_size(chunk);
          expect_all_patterns(policy);
        });
      }
    }
  }
}

TEST(TEST_CATEGORY, range_with_each_schedule) {
  sweep_ranges<Kokkos::Static>("static");
  sweep_ranges<Kokkos::Dynamic>("dynamic");
}

TEST(TEST_CATEGORY, range_with_a_work_tag) {
  sweep_ranges<Kokkos::Static, Tag>("static");
  sweep_ranges<Kokkos::Dynamic, Tag>("dynamic");
}

// Short ranges at the limit of the index type, or of a narrower type used by mistake.
template <class Index>
void check_window(const char* name, Index begin) {
  constexpr Index n = 3001;
  using Policy = Range<Kokkos::IndexType<Index>>;
  const Policy policy(begin, Index(begin + n));
  const auto check_pattern = [&](const char* pattern, const auto& dispatch) {
    point(text(pattern, " ", name), [&] {
      const VisitLog log(n);
      const Buffer<int64_t> prefixes(n);
      dispatch(OffsetVisitor{log.visits(), int64_t(begin), prefixes.data()});
      log.expect_each_once();
    });
  };
  int64_t result = -1;
  check_pattern("for",
                [&](const OffsetVisitor& functor) { Kokkos::parallel_for(policy, functor); });
  check_pattern("reduce", [&](const OffsetVisitor& functor) {
    Kokkos::parallel_reduce(policy, functor, result);
    expect_value("sum", int64_t{n} * (n - 1) / 2, result);
  });
  check_pattern("scan", [&](const OffsetVisitor& functor) {
    Kokkos::parallel_scan(policy, functor, result);
    expect_value("total", n, result);
  });
}

constexpr int64_t two_to_31 = int64_t{1} << 31;

TEST(TEST_CATEGORY, range_across_powers_of_two) {
  check_window<int64_t>("int64 across 2^31", two_to_31 - 1000);
  check_window<int64_t>("int64 across 2^32", 2 * two_to_31 - 1000);
  check_window<int64_t>("int64 across -2^31", -two_to_31 - 1000);
  check_window<int64_t>("int64 at 2^62", int64_t{1} << 62);
  check_window<std::uint64_t>("uint64 across 2^32", 2 * two_to_31 - 1000);
  check_window<std::uint32_t>("uint32 across 2^31", two_to_31 - 1000);
}

template <class Index>
void check_narrow_index() {
#ifdef KOKKOS_ENABLE_SYCL
  constexpr bool narrow_compiles = !Backend::has_blocks;
#else
  constexpr bool narrow_compiles = true;
#endif
  if constexpr (narrow_compiles) {
    const VisitLog log(3001);
    Kokkos::parallel_for(Range<Kokkos::IndexType<Index>>(0, 3001), log.visits());
    log.expect_each_once();
  } else {
    not_built("SYCL cannot take an index type narrower than int: it does not compile");
  }
}

TEST(TEST_CATEGORY, range_at_the_ends_of_its_index_type) {
  point("for int16", [] { check_narrow_index<std::int16_t>(); });
  check_window<std::int32_t>("int32 start", -two_to_31);
  check_window<std::uint32_t>("uint32 start", 0);
  check_window<std::int32_t>("int32 end", two_to_31 - 1 - 3001);
  check_window<std::uint32_t>("uint32 end", 2 * two_to_31 - 1 - 3001);
}

}  // namespace
