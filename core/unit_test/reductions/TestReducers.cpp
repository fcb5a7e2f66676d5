// The built-in reducers of one value: identities, empty ranges and extreme values.

#include "../common/shapes.hpp"
#include "reducer_rules.hpp"

namespace {

template <class Rule, class T, class Shape>
T reduce_values(const std::vector<T>& values) {
  const Buffer<T> data(values);
  T result = 77;
  reduce_over<Shape>(values.size(), ApplyRule<Rule, T>{data.data()},
                     typename Rule::template Reducer<T>(result));
  return result;
}

// An infinity and the largest finite value are both accepted as the identity.
template <class T>
T clamp_to_finite(T value) {
  return std::clamp(value, Limits<T>::lowest(), Limits<T>::max());
}

template <class Rule, class T, class Shape = OverRange<>>
void sweep_reducer(const char* type) {
  const auto name = text(Rule::name, "<", type, "> ", Shape::name, " ");
  point(name + "empty", [] {
    expect_value("result", Rule::template identity<T>(),
                 clamp_to_finite(reduce_values<Rule, T, Shape>({})));
  });
  for (const auto& input : make_inputs<Rule, T>(1003)) {
    point(name + input.name, [&] {
      expect_value("result", fold<Rule>(input.values), reduce_values<Rule, T, Shape>(input.values));
    });
  }
}

TEST(TEST_CATEGORY, reducers_sum_and_product) {
  sweep_reducer<SumRule, int>("int32");
  sweep_reducer<SumRule, float>("float");
  sweep_reducer<SumRule, std::uint64_t>("uint64");
  sweep_reducer<ProdRule, int>("int32");
  sweep_reducer<ProdRule, double>("double");
  sweep_reducer<ProdRule, int, OverMDRange<>>("int32");
  sweep_reducer<ProdRule, int, OverTeams<>>("int32");
}

template <class Rule>
void sweep_ordering() {
  sweep_reducer<Rule, std::int16_t>("int16");
  sweep_reducer<Rule, int>("int32");
  sweep_reducer<Rule, std::uint64_t>("uint64");
  sweep_reducer<Rule, float>("float");
  sweep_reducer<Rule, double>("double");
  sweep_reducer<Rule, int, OverMDRange<>>("int32");
  sweep_reducer<Rule, int, OverTeams<>>("int32");
}

TEST(TEST_CATEGORY, reducers_min_and_max) {
  sweep_ordering<MinRule>();
  sweep_ordering<MaxRule>();
}

TEST(TEST_CATEGORY, reducers_logical_and_bitwise) {
  sweep_reducer<LAndRule, int>("int32");
  sweep_reducer<LOrRule, int>("int32");
  sweep_reducer<BAndRule, std::uint8_t>("uint8");
  sweep_reducer<BAndRule, int>("int32");
  sweep_reducer<BAndRule, std::uint64_t>("uint64");
  sweep_reducer<BOrRule, int>("int32");
  sweep_reducer<BOrRule, std::uint64_t>("uint64");
}

// `init` and `join` for all the types that the kernels above omit. They are the same on the
// host.
template <class T, class... Rules>
void check_identities(const char* type) {
  const auto check = [&]<class Rule>(Rule) {
    point(text(Rule::name, "<", type, ">"), [] {
      T actual = 77;
      typename Rule::template Reducer<T>(actual).init(actual);
      expect_value("identity", Rule::template identity<T>(), clamp_to_finite(actual));
      for (const T a : {T(0), T(1), T(2), T(12), T(-3)}) {
        for (const T b : {T(0), T(1), T(5), T(-7)}) {
          T joined = a;
          typename Rule::template Reducer<T>(actual).join(joined, b);
          expect_value(text("join of ", +a, " and ", +b), Rule::apply(a, b), joined);
        }
      }
    });
  };
  (check(Rules()), ...);
}

template <class T>
void check_type_identities(const char* type) {
  check_identities<T, SumRule, ProdRule, MinRule, MaxRule>(type);
  if constexpr (std::is_integral_v<T>)
    check_identities<T, LAndRule, LOrRule, BAndRule, BOrRule>(type);
}

TEST(TEST_CATEGORY, reducer_identities) {
  check_type_identities<char>("char");
  check_type_identities<signed char>("signed char");
  check_type_identities<unsigned char>("unsigned char");
  check_type_identities<short>("short");
  check_type_identities<unsigned short>("unsigned short");
  check_type_identities<int>("int");
  check_type_identities<unsigned>("unsigned");
  check_type_identities<long>("long");
  check_type_identities<unsigned long>("unsigned long");
  check_type_identities<long long>("long long");
  check_type_identities<unsigned long long>("unsigned long long");
  check_type_identities<float>("float");
  check_type_identities<double>("double");
}

}  // namespace
