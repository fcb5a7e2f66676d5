// Sweeps of real policies, on Kokkos's default backend.

#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>

#include <assay/assay.hpp>
#include <assay/probes/register_pressure.hpp>
#include <assay/tuning/geometry.hpp>

#include "model_gpu.hpp"

namespace assay::tuning {

struct Tag {};

namespace {

using Space = Kokkos::DefaultExecutionSpace;
using Counts = Kokkos::View<int*, Space>;
using Member = Kokkos::TeamPolicy<Space>::member_type;

/// Counts the visits to each point from (-2, 3) to (38, 73). The last counter takes all others.
struct MarkPoints {
  static constexpr int points = 40 * 70;
  Counts counts;

  KOKKOS_FUNCTION void operator()(Tag /*tag*/, int i, int j) const {
    const bool inside = i >= -2 && i < 38 && j >= 3 && j < 73;
    Kokkos::atomic_add(&counts(inside ? (i + 2) * 70 + j - 3 : points), 1);
  }
};

/// Counts a team if it has all the team scratch that was asked for.
struct MarkTeams {
  Counts counts;
  int wrong_at_team_size = 0;

  KOKKOS_FUNCTION void operator()(const Member& team) const {
    const bool has_scratch = team.team_scratch(0).get_shmem(512) != nullptr &&
                             team.thread_scratch(1).get_shmem(64) != nullptr;
    if (!has_scratch || team.team_size() == wrong_at_team_size) return;
    Kokkos::single(Kokkos::PerTeam(team),
                   [&] { Kokkos::atomic_add(&counts(team.league_rank()), 1); });
  }
};

struct Idle {
  template <class... Arguments>
  KOKKOS_FUNCTION void operator()(const Arguments&... /*arguments*/) const {}
};

class sweep_policies : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    Kokkos::initialize(
        Kokkos::InitializationSettings().set_num_threads(2).set_disable_warnings(true));
  }
  static void TearDownTestSuite() { Kokkos::finalize(); }
};

/// An exhaustive sweep, in which each counter but the last must reach 1.
SweepOptions make_visit_once_options(const Counts& counts) {
  SweepOptions options;
  options.reset = [=] { Kokkos::deep_copy(counts, 0); };
  options.check = [=] {
    const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), counts);
    const auto* const last = host.data() + host.size() - 1;
    return *last == 0 && std::all_of(static_cast<const int*>(host.data()), last,
                                     [](int count) { return count == 1; });
  };
  options.exhaustive = true;
  return options;
}

/// At least `count` candidates ran, and all that were launched passed the check.
void expect_all_correct(const Advice& advice, int count) {
  EXPECT_TRUE(advice.checked);
  int timed = 0;
  for (const auto& trial : advice.ranking) {
    timed += trial.seconds.has_value();
    EXPECT_THAT(trial.dropped, testing::Not(testing::HasSubstr("failed")))
        << to_string(trial.candidate);
  }
  EXPECT_GE(timed, count) << advice;
}

TEST_F(sweep_policies, every_tile_keeps_the_tag_and_visits_each_point_once) {
  const Counts counts("counts", MarkPoints::points + 1);
  const Kokkos::MDRangePolicy<Kokkos::Rank<2>, Tag, Kokkos::IndexType<int>> box({-2, 3}, {38, 73});
  expect_all_correct(sweep(box, MarkPoints{counts}, make_visit_once_options(counts)), 20);
}

TEST_F(sweep_policies, every_team_keeps_its_scratch_and_a_wrong_one_is_dropped) {
  const Counts counts("counts", 51);
  auto teams = Kokkos::TeamPolicy<>(50, 1).set_scratch_size(0, Kokkos::PerTeam(1024));
  teams.set_scratch_size(1, Kokkos::PerThread(128));
  if (teams.team_size_max(MarkTeams{}, Kokkos::ParallelForTag()) < 2) GTEST_SKIP() << "teams of 1";
  expect_all_correct(sweep(teams, MarkTeams{counts}, make_visit_once_options(counts)), 2);
  const auto advice = sweep(teams, MarkTeams{counts, 2}, make_visit_once_options(counts));
  EXPECT_EQ(get_drop_reason(advice, {Order::none, {2, 1}}), "its result failed the check");
}

Advice sweep_a_lambda(const Counts& counts) {
  const Kokkos::RangePolicy<Kokkos::Schedule<Kokkos::Dynamic>> range(7, 507);
  return sweep<Kokkos::LaunchBounds<128, 1>>(
      range, KOKKOS_LAMBDA(int i) { counts(i - 7) += 1; }, make_visit_once_options(counts));
}

TEST_F(sweep_policies, a_lambda_runs_over_a_range_with_other_launch_bounds) {
  const auto advice = sweep_a_lambda(Counts("counts", 501));
  expect_all_correct(advice, 2);
  EXPECT_EQ(get_drop_reason(advice, {Order::none, advice.given.shape, {128, 1}}), "");
}

TEST_F(sweep_policies, a_launch_bound_that_causes_spills_is_not_run) {
  if (!is_cuda<Space>) GTEST_SKIP() << "the probe is sized for CUDA's registers";
  const Kokkos::View<double*, Space> out("out", 4096);
  const auto advice = sweep<Kokkos::LaunchBounds<1024, 1>, Kokkos::LaunchBounds<128, 1>>(
      Kokkos::RangePolicy<>(0, out.size()), probes::RegisterPressure<40>{out.data()});
  EXPECT_THAT(get_drop_reason(advice, {Order::none, advice.given.shape, {1024, 1}}),
              testing::ContainsRegex("it spills|raise private memory"));
  EXPECT_EQ(get_drop_reason(advice, {Order::none, advice.given.shape, {128, 1}}), "");
}

/// All of a policy's state that a sweep could lose.
template <class Policy>
Shape get_state(const Policy& policy) {
  Shape state{policy.space().impl_instance_id()};
  if constexpr (detail::MDRangePolicy<Policy>) {
    for (int i = 0; i < Policy::rank; ++i) {
      state.insert(state.end(), {policy.m_lower[i], policy.m_upper[i], policy.m_tile[i]});
    }
  } else if constexpr (detail::TeamPolicy<Policy>) {
    state.insert(state.end(), {policy.league_size(), policy.team_size(),
                               policy.impl_vector_length(), policy.chunk_size()});
    for (int i = 0; i < 4; ++i) state.push_back(policy.scratch_size(i / 2, i % 2));
  } else {
    state.insert(state.end(), {std::int64_t(policy.begin()), std::int64_t(policy.end()),
                               std::int64_t(policy.chunk_size())});
  }
  if constexpr (Policy::experimental_contains_desired_occupancy) {
    state.push_back(policy.impl_get_desired_occupancy().value());
  }
  return state;
}

std::string remove_spaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

template <class Policy, class Expected>
void expect_policy_source(const Policy& given, const Candidate& candidate, const Expected& expected,
                          const char* text) {
  const auto problem = make_problem(given, Idle{});
  EXPECT_EQ(remove_spaces(format_policy(problem, candidate)), remove_spaces(text));
  int visits = 0;
  visit_policy<true, Kokkos::LaunchBounds<256, 2>>(
      given, problem, candidate, [&]<class Timed>(const Timed& timed) {
        ++visits;
        EXPECT_TRUE((std::is_same_v<Timed, Expected>)) << text;
        EXPECT_EQ(get_state(timed), get_state(expected)) << text;
      });
  EXPECT_EQ(visits, 1);
}

// The text must be this source text, and what it compiles to must be the policy that was timed.
#define EXPECT_POLICY_SOURCE(given, candidate, ...) \
  expect_policy_source(given, candidate, __VA_ARGS__, #__VA_ARGS__)

TEST_F(sweep_policies, the_text_of_a_tile_compiles_to_the_policy_that_was_timed) {
  using Kokkos::Iterate;
  struct Local {};
  const Kokkos::MDRangePolicy<Local, Kokkos::Rank<3, Iterate::Right, Iterate::Left>,
                              Kokkos::LaunchBounds<512>, Kokkos::IndexType<int>>
      box({-1, 0, 2}, {90, 80, 70});
  EXPECT_POLICY_SOURCE(
      box, (Candidate{Order::left, {32, 2, 1}, {512, 0}}),
      Kokkos::MDRangePolicy<Local, Kokkos::Rank<3, Kokkos::Iterate::Right, Kokkos::Iterate::Left>,
                            Kokkos::LaunchBounds<512, 0>, Kokkos::IndexType<int>>(
          {-1, 0, 2}, {90, 80, 70}, {32, 2, 1}));
  EXPECT_POLICY_SOURCE(
      box, (Candidate{Order::right, {2, 2, 64}, {256, 2}, 50}),
      Kokkos::Experimental::prefer(
          Kokkos::MDRangePolicy<Local,
                                Kokkos::Rank<3, Kokkos::Iterate::Right, Kokkos::Iterate::Right>,
                                Kokkos::LaunchBounds<256, 2>, Kokkos::IndexType<int>>(
              {-1, 0, 2}, {90, 80, 70}, {2, 2, 64}),
          Kokkos::Experimental::DesiredOccupancy(50)));

  const Kokkos::MDRangePolicy<Kokkos::Rank<2>> plain({0, 0}, {9, 9});
  EXPECT_POLICY_SOURCE(plain, (Candidate{make_problem(plain, Idle{}).given.order, {8, 4}}),
                       Kokkos::MDRangePolicy<Kokkos::Rank<2>>({0, 0}, {9, 9}, {8, 4}));
}

template <class ExecutionSpace>
ExecutionSpace make_other_instance() {
  if constexpr (std::is_constructible_v<ExecutionSpace, int>) {
    return ExecutionSpace(1);  // OpenMP, which cannot be partitioned unless regions may nest
  } else {
    return Kokkos::Experimental::partition_space(ExecutionSpace(), std::vector<int>{1, 1}).at(0);
  }
}

TEST_F(sweep_policies, the_text_of_a_team_or_range_keeps_the_instance_and_the_requests) {
  const auto space = make_other_instance<Space>();
  auto teams = Kokkos::TeamPolicy<Tag>(space, 50, Kokkos::AUTO).set_chunk_size(3);
  teams.set_scratch_size(1, Kokkos::PerTeam(96), Kokkos::PerThread(0));
  if (space == Space()) GTEST_SKIP() << "this backend has one instance";
  EXPECT_POLICY_SOURCE(
      teams, (Candidate{Order::none, {1, 1}, {256, 2}}),
      Kokkos::TeamPolicy<assay::tuning::Tag, Kokkos::LaunchBounds<256, 2>>(space, 50, 1, 1)
          .set_scratch_size(1, Kokkos::PerTeam(96), Kokkos::PerThread(0))
          .set_chunk_size(3));

  const auto range = Kokkos::Experimental::prefer(Kokkos::RangePolicy<>(space, 5, 99),
                                                  Kokkos::Experimental::DesiredOccupancy(30));
  EXPECT_POLICY_SOURCE(
      range, (Candidate{Order::none, {64}, {}, 30}),
      Kokkos::Experimental::prefer(Kokkos::RangePolicy<Kokkos::Experimental::DesiredOccupancy>(
                                       space, 5, 99, Kokkos::ChunkSize(64)),
                                   Kokkos::Experimental::DesiredOccupancy(30)));
}

template <class ExecutionSpace, unsigned Rank>
void expect_predicted_blocks() {
  if constexpr (!Adapter<ExecutionSpace>::has_blocks) {
    GTEST_SKIP() << "the host has no blocks";
  } else {
    using Box = Kokkos::MDRangePolicy<ExecutionSpace, Kokkos::Rank<Rank>>;
    typename Box::point_type lower{}, upper{};
    Shape tile{2, 3, 5, 1, 4, 2};
    tile.resize(Rank);
    for (unsigned i = 0; i < Rank; ++i) upper[i] = 7 + i;
    KokkosTarget<Box, Idle, false> target(Box(lower, upper), Idle{});
    for (const auto order : std::vector<Order>{Order::left, Order::right}) {
      const Candidate candidate{order, tile};
      const auto launch = observe(target.dispatch(candidate)).launches.at(0);
      EXPECT_EQ(launch.block, get_block(target.get_problem(), candidate)) << to_string(candidate);
      EXPECT_EQ(launch.grid, get_grid(target.get_problem(), candidate)) << to_string(candidate);
    }
    if constexpr (Rank < 6) expect_predicted_blocks<ExecutionSpace, Rank + 1>();
  }
}

TEST_F(sweep_policies, real_launches_have_the_predicted_block_and_grid) {
  expect_predicted_blocks<Space, 2>();
}

}  // namespace
}  // namespace assay::tuning
