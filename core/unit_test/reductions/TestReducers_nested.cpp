// Reductions inside a team: each level covers its range once, and every thread gets the result.

#include "../common/team_shapes.hpp"
#include "reducer_rules.hpp"

namespace {

enum Level { team_threads, team_vector, thread_vector, team_reduce };
constexpr const char* level_names[] = {"TeamThreadRange", "TeamVectorRange", "ThreadVectorRange",
                                       "team_reduce"};

/// With `WithReducer` false it is the plain sum, which Kokkos implements apart from the reducers.
template <class Rule, class T, bool WithReducer>
struct NestedReduction {
  Level level;
  const T* values;
  int begin;
  int n;
  Visits visits;
  T* results;

  KOKKOS_FUNCTION void operator()(const Member& team) const {
    using Reducer = typename Rule::template Reducer<T>;
    const int owner = level == thread_vector ? get_thread_index(team) : team.league_rank();
    const auto mark = [&](int i) {
      visits(i >= begin && i < begin + n ? owner * n + i - begin : -1);
    };
    const auto per_lane = [&](int i, T& part) {
      mark(i);
      part = Rule::apply(part, values[i - begin]);
    };
    const auto per_thread = [&](int i, T& part) {
      Kokkos::single(Kokkos::PerThread(team), [&] { mark(i); });
      part = Rule::apply(part, values[i - begin]);
    };
    T result = 77;
    const auto reduce = [&](const auto& range, const auto& body) {
      if constexpr (WithReducer) {
        Kokkos::parallel_reduce(range, body, Reducer(result));
      } else {
        Kokkos::parallel_reduce(range, body, result);
      }
    };
    if (level == team_threads) reduce(Kokkos::TeamThreadRange(team, begin, begin + n), per_thread);
    if (level == team_vector) reduce(Kokkos::TeamVectorRange(team, begin, begin + n), per_lane);
    if (level == thread_vector) reduce(Kokkos::ThreadVectorRange(team, begin, begin + n), per_lane);
    if (level == team_reduce) {
      const Reducer reducer(result);
      reducer.init(result);
      for (int i = team.team_rank(); i < n; i += team.team_size()) per_thread(begin + i, result);
      team.team_reduce(reducer);
    }
    store_for_thread(team, results, result);
  }
};

template <class Rule, class T, bool WithReducer>
void expect_nested(const TeamShape& shape, Level level, const Input<T>& input) {
  constexpr int league = 3;
  const int n = input.values.size();
  const Buffer<T> values(input.values), results(league * shape.threads);
  const VisitLog log(league * n * (level == thread_vector ? shape.threads : 1));
  Kokkos::parallel_for(shape.make_policy(league),
                       NestedReduction<Rule, T, WithReducer>{level, values.data(), n % 7, n,
                                                             log.visits(), results.data()});
  const auto label = text(Rule::name, " of ", n, ", ", input.name);
  log.expect_each_once(label + ": visits");
  const T result = n == 0 ? Rule::template identity<T>() : fold<Rule>(input.values);
  expect_each(label + ": result by thread", [&](std::size_t) { return result; }, results.to_host());
}

template <class Rule, class T, bool WithReducer = true>
void expect_nested_inputs(const TeamShape& shape, Level level) {
  if (std::is_integral_v<T>) expect_nested<Rule, T, WithReducer>(shape, level, {"empty", {}});
  for (const auto& input : make_inputs<Rule, T>(101))
    expect_nested<Rule, T, WithReducer>(shape, level, input);
}

template <class Check>
void for_each_level_and_shape(const Check& check) {
  for (const auto level : {team_threads, team_vector, thread_vector, team_reduce}) {
    for (const auto& shape : make_team_shapes())
      point(text(level_names[level], " ", shape.get_name()), [&] { check(shape, level); });
  }
}

TEST(TEST_CATEGORY, nested_sums) {
  for_each_level_and_shape([](const TeamShape& shape, Level level) {
    expect_nested_inputs<SumRule, int, false>(shape, level);
    expect_nested_inputs<SumRule, double, false>(shape, level);
  });
}

TEST(TEST_CATEGORY, nested_reducers) {
  for_each_level_and_shape([](const TeamShape& shape, Level level) {
    expect_nested_inputs<ProdRule, double>(shape, level);
    expect_nested_inputs<MinRule, int>(shape, level);
    expect_nested_inputs<MaxRule, int64_t>(shape, level);
    expect_nested_inputs<BOrRule, int>(shape, level);
  });
}

}  // namespace
