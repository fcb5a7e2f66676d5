#pragma once

// Reference implementations of the built-in reducers, independent of Kokkos's init and join.

#include <limits>

#include "../common/suite.hpp"

namespace {

template <class T>
using Limits = std::numeric_limits<T>;

#define REDUCER_RULE(Name, identity_value, result) \
  struct Name##Rule {                              \
    static constexpr const char* name = #Name;     \
    template <class T>                             \
    using Reducer = Kokkos::Name<T>;               \
    template <class T>                             \
    static T identity() {                          \
      return T(identity_value);                    \
    }                                              \
    template <class T>                             \
    KOKKOS_FUNCTION static T apply(T a, T b) {     \
      return T(result);                            \
    }                                              \
  }

// clang-format off
REDUCER_RULE(Sum, 0, a + b);
REDUCER_RULE(Prod, 1, a * b);
REDUCER_RULE(Min, Limits<T>::max(), b < a ? b : a);
REDUCER_RULE(Max, Limits<T>::lowest(), b > a ? b : a);
REDUCER_RULE(LAnd, 1, a && b);
REDUCER_RULE(LOr, 0, a || b);
REDUCER_RULE(BAnd, ~T(0), a & b);
REDUCER_RULE(BOr, 0, a | b);
// clang-format on

template <class Rule, class... Rules>
constexpr bool is_rule = (std::is_same_v<Rule, Rules> || ...);

template <class T>
struct Input {
  std::string name;
  std::vector<T> values;
};

/// Adds three inputs of `n` copies of `fill_value`, with `outlier` first, in the middle or last.
template <class T>
void add_outliers(std::vector<Input<T>>& inputs, const std::string& name, int n, T fill_value,
                  T outlier) {
  for (const int index : {0, n / 2, n - 1}) {
    inputs.push_back({text(name, " at ", index), std::vector<T>(n, fill_value)});
    inputs.back().values[index] = outlier;
  }
}

template <class T>
std::vector<Input<T>> make_ordering_inputs(int n) {
  std::vector<Input<T>> inputs{{"all highest", std::vector<T>(n, Limits<T>::max())},
                               {"all lowest", std::vector<T>(n, Limits<T>::lowest())}};
  add_outliers<T>(inputs, "a low value", n, 100, 3);
  add_outliers<T>(inputs, "a high value", n, 3, 100);
  add_outliers<T>(inputs, "the highest value", n, 1, Limits<T>::max());
  if constexpr (Limits<T>::is_signed) {
    add_outliers<T>(inputs, "a high negative value", n, -100, -3);
    add_outliers<T>(inputs, "the lowest value", n, 1, Limits<T>::lowest());
  }
  if constexpr (Limits<T>::has_infinity) {
    inputs.push_back({"all +infinity", std::vector<T>(10, Limits<T>::infinity())});
    inputs.push_back({"all -infinity", std::vector<T>(10, -Limits<T>::infinity())});
  }
  inputs.push_back({"ties", {}});
  for (int i = 0; i < n; ++i) inputs.back().values.push_back(T((i + 5) % 11));
  return inputs;
}

/// Inputs whose result is exact, whatever the order of the operations.
template <class Rule, class T>
std::vector<Input<T>> make_inputs(int n) {
  if constexpr (is_rule<Rule, MinRule, MaxRule>) {
    return make_ordering_inputs<T>(n);
  } else {
    std::vector<Input<T>> inputs{{"one value", {T(1)}}};
    if constexpr (is_rule<Rule, SumRule, ProdRule>) {
      add_outliers<T>(inputs, "a large value", n, 1, 100);
      add_outliers<T>(inputs, "a negative value", n, 1, T(-7));
    } else if constexpr (is_rule<Rule, LAndRule, LOrRule>) {
      for (const bool all : {false, true}) {
        inputs.push_back({text("all ", all), std::vector<T>(n, all)});
        add_outliers<T>(inputs, text("one ", !all), n, all, !all);
      }
    } else {
      const T top_bit = T(T(1) << (8 * sizeof(T) - 1));
      for (const T all : {T(0), T(~T(0))}) {
        inputs.push_back({text("all ", all ? "ones" : "zeros"), std::vector<T>(n, all)});
        add_outliers<T>(inputs, text("bits ", all ? "cleared" : "set"), n, all,
                        T(all ^ (top_bit | 5)));
      }
    }
    return inputs;
  }
}

template <class Rule, class T>
T fold(const std::vector<T>& values) {
  T result = values.at(0);
  for (std::size_t i = 1; i < values.size(); ++i) result = Rule::apply(result, values[i]);
  return result;
}

template <class Rule, class T>
struct ApplyRule {
  using value_type = T;
  const T* values;
  KOKKOS_FUNCTION void add_term(int64_t i, T& result) const {
    result = Rule::apply(result, values[i]);
  }
};

}  // namespace
