// Several values in one reduction: combined reducers, arrays, and a functor's own init, join and
// final.

#include <tuple>

#include "../common/shapes.hpp"

namespace {

/// Adds 1 to the first sum, 2 to the second, and so on.
struct AddRanks {
  template <class... Sums>
  KOKKOS_FUNCTION void add_term(int64_t /*i*/, Sums&... sums) const {
    int rank = 0;
    ((sums += ++rank), ...);
  }
};

template <class Shape, class... Types>
void check_combined(const char* name) {
  point(text(Shape::name, " ", name), [] {
    for (const auto n : sweep_of({1000, 10007}, {0, 1, 33})) {
      std::tuple<Types...> sums{Types(77)...};
      std::apply(
          [&](auto&... sum) {
            reduce_over<Shape>(n, AddRanks(), sum...);
            int rank = 0;
            ((++rank, expect_value(text("n=", n, " sum ", rank), Types(n * rank), sum)), ...);
          },
          sums);
    }
  });
}

struct SumMinMax {
  KOKKOS_FUNCTION void add_term(int64_t i, double& sum, int& minimum, int64_t& maximum) const {
    sum += double(i);
    minimum = Kokkos::min(minimum, int(5 + (i + 17) % 1000));
    maximum = Kokkos::max(maximum, -i - 3);
  }
};

template <class Shape>
void sweep_combined() {
  check_combined<Shape, std::uint8_t, std::uint8_t>("2 x int8");
  if constexpr (is_reduction_compilable<Shape, 6>) {
    check_combined<Shape, std::int16_t, std::int16_t, std::int16_t>("3 x int16");
  } else {
    point(text(Shape::name, " 3 x int16"), [] { not_built(not_compilable_reason); });
  }
  check_combined<Shape, std::uint8_t, double, std::int16_t>("int8, double, int16");
  check_combined<Shape, int, float, int>("int32, float, int32");
  point(text(Shape::name, " Sum, Min, Max"), [] {
    constexpr int64_t n = 5003;
    double sum = 0;
    int minimum = 0;
    int64_t maximum = 0;
    reduce_over<Shape>(n, SumMinMax(), sum, Kokkos::Min<int>(minimum),
                       Kokkos::Max<int64_t>(maximum));
    expect_value("sum", 0.5 * n * (n - 1), sum);
    expect_value("minimum", 5, minimum);
    expect_value("maximum", -3, maximum);
  });
}

TEST(TEST_CATEGORY, combined_reducers) {
  sweep_combined<OverRange<>>();
  sweep_combined<OverMDRange<>>();
  sweep_combined<OverTeams<>>();
}

template <class T>
struct ArraySums {
  using value_type = T[];
  unsigned value_count;

  KOKKOS_FUNCTION void add_term(int64_t i, T* sums) const {
    for (unsigned k = 0; k < value_count; ++k) sums[k] += T(1 + (i + k) % 5);
  }
};

template <class Shape, class T>
void sweep_arrays(const char* type) {
  for (const auto length : sweep_of({1, 3, 4, 33}, {2, 5, 32, 64})) {
    point(text(Shape::name, " ", length, " x ", type), [&] {
      const ArraySums<T> body{unsigned(length)};
      for (const int64_t n : {1, 5003}) {
        std::vector<T> sums(length), actual(length, T(77));
        for (int64_t i = 0; i < n; ++i) body.add_term(i, sums.data());
        reduce_over<Shape>(n, body, Kokkos::View<T*, Kokkos::HostSpace>(actual.data(), length));
        expect_values(text("n=", n, " sums"), sums, actual);
      }
    });
  }
}

TEST(TEST_CATEGORY, array_reductions) {
  sweep_arrays<OverRange<>, double>("double");
  sweep_arrays<OverRange<>, std::uint16_t>("int16");
  sweep_arrays<OverMDRange<>, double>("double");
  sweep_arrays<OverTeams<>, double>("double");
  sweep_arrays<OverTeams<>, int>("int32");
}

/// The minimum of i + 10, negated at the end. Zero is neither its identity nor its result.
struct NegatedMinimum {
  using value_type = int64_t;
  static constexpr int64_t identity = 1000000007;
  KOKKOS_FUNCTION void add_term(int64_t i, int64_t& minimum) const { join(minimum, i + 10); }
  KOKKOS_FUNCTION void init(int64_t& minimum) const { minimum = identity; }
  KOKKOS_FUNCTION void join(int64_t& minimum, const int64_t& other) const {
    minimum = other < minimum ? other : minimum;
  }
  KOKKOS_FUNCTION void final(int64_t& minimum) const { minimum = -minimum; }
};

template <class Shape>
void sweep_custom_reduction() {
  for (const int64_t n : {0, 1, 70001}) {
    const int64_t result = n == 0 ? -NegatedMinimum::identity : -10;
    point(text(Shape::name, " n=", n, " into a scalar"), [&] {
      int64_t actual = 77;
      reduce_over<Shape>(n, NegatedMinimum(), actual);
      expect_value("result", result, actual);
    });
    point(text(Shape::name, " n=", n, " into a device view"), [&] {
      const Buffer<int64_t> actual(std::vector<int64_t>{77});
      reduce_over<Shape>(n, NegatedMinimum(), Kokkos::View<int64_t, Space>(actual.data()));
      expect_value("result", result, actual.to_host()[0]);
    });
  }
}

TEST(TEST_CATEGORY, own_init_join_and_final) {
  sweep_custom_reduction<OverRange<>>();
  sweep_custom_reduction<OverMDRange<>>();
  sweep_custom_reduction<OverTeams<>>();
}

/// Composes maps x -> a * x + b, which is associative but does not commute.
struct Affine {
  std::uint32_t a = 1, b = 0;
  KOKKOS_FUNCTION Affine& operator+=(const Affine& next) {
    return *this = {a * next.a, b * next.a + next.b};
  }
  bool operator==(const Affine&) const = default;
  friend std::ostream& operator<<(std::ostream& out, const Affine& f) {
    return out << f.a << " x + " << f.b;
  }
};

struct ComposeAffine {
  using value_type = Affine;
  KOKKOS_FUNCTION void add_term(int64_t i, Affine& f) const {
    f += Affine{std::uint32_t(3 + 2 * (i % 5)), std::uint32_t(i)};
  }
};

TEST(TEST_CATEGORY, scan_keeps_the_order_of_its_terms) {
  for (const int64_t n : {1, 2, 33, 1000, 70001}) {
    point(text("n=", n), [&] {
      expect_scan<true>(Range<>(0, n), ComposeAffine());
      expect_scan<false>(Range<>(0, n), ComposeAffine());
    });
  }
}

}  // namespace
