#pragma once

// Runs one body over indices 0 to n - 1 on each kind of policy. A body has `add_term(i,
// values...)`, and whatever else Kokkos needs of a functor, such as `value_type`.

#include "suite.hpp"

namespace {

template <class Body>
struct Counted : Body {
  Visits visits;

  template <class... Values>
  KOKKOS_FUNCTION void visit(int64_t i, Values&&... values) const {
    if (visits.mark(i)) Body::add_term(i, values...);
  }
};

template <class... Traits>
struct OverRange {
  static constexpr const char* name = "range";
  static auto make_policy(int64_t n, const Space& space = Space()) {
    return Range<Traits...>(space, 0, n);
  }

  template <class Body>
  struct Functor : Counted<Body> {
    template <class... Values>
    KOKKOS_FUNCTION void operator()(int64_t i, Values&&... values) const {
      this->visit(i, values...);
    }
  };
};

template <class... Traits>
struct OverMDRange {
  static constexpr const char* name = "mdrange";
  static constexpr int64_t width = 5;
  static auto make_policy(int64_t n, const Space& space = Space()) {
    const int64_t side = Backend::has_blocks ? 0 : 3;  // the host's default tiles are never partial
    return MDRange<2, default_order, Traits...>(space, {0, 0}, {(n + width - 1) / width, width},
                                                {side, side});
  }

  template <class Body>
  struct Functor : Counted<Body> {
    template <class... Values>
    KOKKOS_FUNCTION void operator()(int64_t row, int64_t column, Values&&... values) const {
      const int64_t i = row * width + column;
      const int64_t n = this->visits.size;
      if (i < n || i >= (n + width - 1) / width * width) this->visit(i, values...);
    }
  };
};

template <class... Traits>
struct OverTeams {
  static constexpr const char* name = "team";
  static auto make_policy(int64_t n, const Space& space = Space()) {
    const int threads =
        Backend::has_blocks ? get_safe_team_size() : std::min(2, get_safe_team_size(space));
    return Teams<Traits...>(space, std::min<int64_t>(n, 37), threads);
  }

  template <class Body>
  struct Functor : Counted<Body> {
    template <class... Values>
    KOKKOS_FUNCTION void operator()(const Member& team, Values&&... values) const {
      const int64_t threads = int64_t{team.league_size()} * team.team_size();
      const int64_t first = int64_t{team.league_rank()} * team.team_size() + team.team_rank();
      for (auto i = first; i < this->visits.size; i += threads) this->visit(i, values...);
    }
  };
};

template <class Shape, class Body>
auto make_functor(const Body& body, const VisitLog& log) {
  return typename Shape::template Functor<Body>{{body, log.visits()}};
}

/// Whether Kokkos compiles a reduction of this many bytes over this shape.
template <class Shape, std::size_t Bytes>
constexpr bool is_reduction_compilable =
    !(std::is_same_v<Shape, OverTeams<>> && is_cuda_or_hip && Bytes > 4 && Bytes < 8);

[[maybe_unused]] constexpr const char* not_compilable_reason =
    "CUDA and HIP cannot reduce a value of 5 to 7 bytes over teams: it does not compile";

/// Reduces into `results`, and proves that each index ran once.
template <class Shape, class Body, class... Results>
void reduce_over(int64_t n, const Body& body, Results&&... results) {
  const VisitLog log(n);
  Kokkos::parallel_reduce(Shape::make_policy(n), make_functor<Shape>(body, log),
                          std::forward<Results>(results)...);
  log.expect_each_once(text("n=", n, " visits"));
}

/// Adds up i + 10.
struct Series {
  using value_type = int64_t;
  KOKKOS_FUNCTION void add_term(int64_t i, int64_t& sum) const { sum += i + 10; }
  [[maybe_unused]] static int64_t get_prefix_sum(int64_t n) { return n * (n - 1) / 2 + 10 * n; }
};

/// Stores the sum of the terms before each index.
template <class Body>
struct PrefixSums {
  using value_type = typename Body::value_type;
  Body body;
  Visits visits;
  value_type* prefixes;

  KOKKOS_FUNCTION void operator()(int64_t i, value_type& sum, bool is_final) const {
    if (is_final && visits.mark(i)) prefixes[i] = sum;
    body.add_term(i, sum);
  }
};

/// Scans indices 0 to n - 1 and compares each prefix, and the total, with a loop on the host.
template <bool WithTotal = true, class Policy, class Body>
void expect_scan(const Policy& policy, const Body& body) {
  using Value = typename Body::value_type;
  const int64_t n = policy.end();
  const VisitLog log(n);
  const Buffer<Value> prefixes(n);
  Value total{};
  const PrefixSums<Body> scan{body, log.visits(), prefixes.data()};
  if constexpr (WithTotal) {
    Kokkos::parallel_scan(policy, scan, total);
  } else {
    Kokkos::parallel_scan(policy, scan);
  }
  log.expect_each_once(text("n=", n, " visits"));
  std::vector<Value> sums(n);
  Value sum{};
  for (int64_t i = 0; i < n; ++i) {
    sums[i] = sum;
    body.add_term(i, sum);
  }
  if (n > 0) expect_values(text("n=", n, " prefixes"), sums, prefixes.to_host());
  if (WithTotal) expect_value(text("n=", n, " total"), sum, total);
}

template <class Shape>
void expect_series(int64_t n) {
  int64_t sum = -1;
  reduce_over<Shape>(n, Series(), sum);
  expect_value(text("n=", n, " sum"), Series::get_prefix_sum(n), sum);
}

}  // namespace
