// The built-in reducers that return a location: extreme values and ties.

#include "../common/shapes.hpp"
#include "reducer_rules.hpp"

namespace {

enum class Tie { any, first, last };

/// One extreme of a reducer. Its `update` is what a user's functor would do.
template <bool IsMin, Tie WhichTie>
struct Extreme {
  template <class T>
  KOKKOS_FUNCTION static void update(T& value, int& location, T candidate, int candidate_location) {
    const bool unset = location == Kokkos::reduction_identity<int>::min() || location < 0;
    const bool wins_tie = unset || (WhichTie == Tie::last ? candidate_location > location
                                                          : candidate_location < location);
    if ((IsMin ? candidate < value : candidate > value) || (candidate == value && wins_tie)) {
      value = candidate;
      location = candidate_location;
    }
  }

  template <class T>
  static void expect(const std::vector<T>& values, T value, int location) {
    const T extreme = IsMin ? fold<MinRule>(values) : fold<MaxRule>(values);
    const auto* const label = IsMin ? "minimum" : "maximum";
    expect_value(label, extreme, value);
    const int first = std::find(values.begin(), values.end(), extreme) - values.begin();
    const int last = values.rend() - std::find(values.rbegin(), values.rend(), extreme) - 1;
    const bool is_a_tie = location >= first && location <= last && values[location] == extreme;
    if (WhichTie == Tie::any && is_a_tie) return;
    expect_value(text("location of the ", label), WhichTie == Tie::last ? last : first, location);
  }
};

/// `Primary` for a reducer of one extreme; `Primary` and `Max` for one of both.
template <class Reducer, class T, class Primary, class Max = void>
struct Locate {
  using value_type = typename Reducer::value_type;
  const T* values;

  KOKKOS_FUNCTION void add_term(int64_t i, value_type& extreme) const {
    if constexpr (std::is_void_v<Max>) {
      Primary::update(extreme.val, extreme.loc, values[i], int(i));
    } else {
      Primary::update(extreme.min_val, extreme.min_loc, values[i], int(i));
      Max::update(extreme.max_val, extreme.max_loc, values[i], int(i));
    }
  }

  static void expect(const std::vector<T>& inputs, const value_type& extreme) {
    if constexpr (std::is_void_v<Max>) {
      Primary::expect(inputs, extreme.val, extreme.loc);
    } else {
      Primary::expect(inputs, extreme.min_val, extreme.min_loc);
      Max::expect(inputs, extreme.max_val, extreme.max_loc);
    }
  }
};

template <class Reducer, class T>
struct BothExtremes {
  using value_type = typename Reducer::value_type;
  const T* values;

  KOKKOS_FUNCTION void add_term(int64_t i, value_type& extreme) const {
    extreme.min_val = MinRule::apply(extreme.min_val, values[i]);
    extreme.max_val = MaxRule::apply(extreme.max_val, values[i]);
  }

  static void expect(const std::vector<T>& inputs, const value_type& extreme) {
    expect_value("minimum", fold<MinRule>(inputs), extreme.min_val);
    expect_value("maximum", fold<MaxRule>(inputs), extreme.max_val);
  }
};

template <class Shape, class Reducer, class T, class Body>
void sweep_inputs(const std::string& name) {
  for (const auto& input : make_ordering_inputs<T>(1003)) {
    point(text(name, " ", Shape::name, " ", input.name), [&] {
      const Buffer<T> data(input.values);
      typename Reducer::value_type extreme{};
      reduce_over<Shape>(input.values.size(), Body{data.data()}, Reducer(extreme));
      Body::expect(input.values, extreme);
    });
  }
}

template <class Shape, class Reducer, class T, class... Extremes>
void sweep_locations(const std::string& name) {
  sweep_inputs<Shape, Reducer, T, Locate<Reducer, T, Extremes...>>(name);
}

using AnyMin = Extreme<true, Tie::any>;
using AnyMax = Extreme<false, Tie::any>;

/// A thread that had no work holds the identity. Joining must not lose the location of an equal
/// value.
template <class Reducer>
void check_location_of_identity(const char* name) {
  point(text(name, " of a value that equals the identity"), [] {
    typename Reducer::value_type identity{};
    const Reducer reducer(identity);
    reducer.init(identity);
    auto found = identity;
    found.loc = 7;
    reducer.join(identity, found);
    expect_value("location", 7, identity.loc);
  });
}

TEST(TEST_CATEGORY, reducers_with_any_location) {
  using Kokkos::MaxLoc, Kokkos::MinLoc, Kokkos::MinMax, Kokkos::MinMaxLoc;
  check_location_of_identity<MinLoc<int, int>>("MinLoc<int32>");
  check_location_of_identity<MaxLoc<int, int>>("MaxLoc<int32>");
  sweep_locations<OverRange<>, MinLoc<int, int>, int, AnyMin>("MinLoc<int32>");
  sweep_locations<OverRange<>, MaxLoc<int, int>, int, AnyMax>("MaxLoc<int32>");
  sweep_locations<OverMDRange<>, MinLoc<double, int>, double, AnyMin>("MinLoc<double>");
  sweep_locations<OverTeams<>, MaxLoc<double, int>, double, AnyMax>("MaxLoc<double>");
  sweep_locations<OverRange<>, MinMaxLoc<int, int>, int, AnyMin, AnyMax>("MinMaxLoc<int32>");
  sweep_inputs<OverRange<>, MinMax<int>, int, BothExtremes<MinMax<int>, int>>("MinMax<int32>");
}

template <class Reducer, bool IsFirst>
struct FindThrees {
  using value_type = typename Reducer::value_type;
  const int* values;

  KOKKOS_FUNCTION void add_term(int64_t i, value_type& found) const {
    if (values[i] != 3) return;
    if constexpr (IsFirst) {
      found.min_loc_true = MinRule::apply(found.min_loc_true, int(i));
    } else {
      found.max_loc_true = MaxRule::apply(found.max_loc_true, int(i));
    }
  }

  static void expect(const std::vector<int>& inputs, const value_type& found) {
    std::vector<int> locations{IsFirst ? Limits<int>::max() : Limits<int>::lowest()};
    for (int i = 0; i < int(inputs.size()); ++i) {
      if (inputs[i] == 3) locations.push_back(i);
    }
    if constexpr (IsFirst) {
      expect_value("first", fold<MinRule>(locations), found.min_loc_true);
    } else {
      expect_value("last", fold<MaxRule>(locations), found.max_loc_true);
    }
  }
};

TEST(TEST_CATEGORY, reducers_with_first_or_last_location) {
  using FirstMin = Extreme<true, Tie::first>;
  using First = Kokkos::FirstLoc<int>;
  using Last = Kokkos::LastLoc<int>;
  sweep_locations<OverRange<>, Kokkos::MinFirstLoc<int, int>, int, FirstMin>("MinFirstLoc");
  sweep_locations<OverRange<>, Kokkos::MaxFirstLoc<int, int>, int, Extreme<false, Tie::first>>(
      "MaxFirstLoc");
  sweep_locations<OverRange<>, Kokkos::MinMaxFirstLastLoc<int, int>, int, FirstMin,
                  Extreme<false, Tie::last>>("MinMaxFirstLastLoc");
  sweep_inputs<OverRange<>, First, int, FindThrees<First, true>>("FirstLoc");
  sweep_inputs<OverRange<>, Last, int, FindThrees<Last, false>>("LastLoc");
}

}  // namespace
