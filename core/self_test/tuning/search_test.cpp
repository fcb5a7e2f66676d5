// The search, on devices whose times are a formula.

#include <gmock/gmock.h>

#include <sstream>

#include "model_gpu.hpp"

namespace assay::tuning {
namespace {

using Fault = ModelGpu::Fault;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

void use_stencil(ModelGpu& gpu, std::size_t contiguous) {
  gpu.cost = [&gpu, contiguous](const Candidate& c) {
    return gpu.compute_stencil_cost(c, contiguous);
  };
}

TEST(sweep_search, quick_is_within_3_percent_of_exhaustive_in_a_tenth_of_its_time) {
  const std::vector<Shape> boxes{{382, 382, 382}, {100, 900, 70}, {6000, 8000}, {500, 500, 19}};
  for (const int version : std::vector<int>{40701, 50200}) {
    for (const auto& extents : boxes) {
      for (std::size_t contiguous = 0; contiguous < extents.size(); ++contiguous) {
        SCOPED_TRACE(testing::PrintToString(std::tuple(version, extents, contiguous)));
        ModelGpu gpu(make_box_problem(extents, version));
        use_stencil(gpu, contiguous);
        gpu.noise = 0.01;
        const auto quick = search(gpu, gpu.make_options());
        const auto exhaustive = search(gpu, gpu.make_options(true));
        EXPECT_LE(gpu.cost(*quick.winner), 1.03 * gpu.cost(*exhaustive.winner))
            << quick << exhaustive;
        EXPECT_LE(gpu.cost(*quick.winner), gpu.cost(quick.given));
        EXPECT_LT(quick.search_seconds / exhaustive.search_seconds, 0.1);
      }
    }
  }
}

TEST(sweep_search, starts_from_the_usual_tiles_of_a_stencil) {
  const std::vector<Candidate> best{{Order::left, {64, 2, 2}}, {Order::right, {2, 2, 64}}};
  for (const auto& tile : best) {
    ModelGpu gpu(make_box_problem({382, 382, 382}));
    use_stencil(gpu, tile.order == Order::left ? 0 : 2);
    search(gpu, gpu.make_options());
    gpu.launched.erase(std::unique(gpu.launched.begin(), gpu.launched.end()), gpu.launched.end());
    gpu.launched.resize(8);
    EXPECT_THAT(gpu.launched, Contains(tile));
  }
}

TEST(sweep_search, finds_a_lower_minimum_in_the_other_order) {
  const Candidate best{Order::right, {8, 16}};
  ModelGpu gpu(make_box_problem({1000, 1000}));
  gpu.cost = [](const Candidate& c) {
    const bool left = c.order == Order::left;
    const double steps = std::abs(std::log2(c.shape[0] / (left ? 64.0 : 8.0))) +
                         std::abs(std::log2(c.shape[1] / (left ? 4.0 : 16.0)));
    return (left ? 1 : 0.9) + 0.05 * steps;
  };
  EXPECT_EQ(search(gpu, gpu.make_options()).winner, best);
}

TEST(sweep_search, tries_whole_planes_on_the_host) {
  const Candidate slab{Order::right, {2, 200, 300}};
  ModelGpu host(make_box_problem({100, 200, 300}));
  host.properties.has_blocks = host.properties.has_occupancy = false;
  host.properties.max_volume = INT64_MAX;
  host.compile = [](const Candidate&, Kernel& kernel) { kernel = Kernel(); };
  host.cost = [&](const Candidate& c) { return c == slab ? 0.5 : c.shape[2] >= 32 ? 1 : 4; };
  EXPECT_EQ(search(host, host.make_options()).winner, slab);
}

TEST(sweep_search, finds_a_team_shape_an_occupancy_and_launch_bounds) {
  const Candidate best{Order::none, {4, 16}, {256, 2}, 50};
  ModelGpu gpu(make_team_problem());
  gpu.properties.other_bounds = {{1024, 1}, best.bounds};
  gpu.cost = [&](const Candidate& c) {
    return 1 + std::abs(std::log2(c.shape[0] / 4.0)) + std::abs(std::log2(c.shape[1] / 16.0)) +
           (c.bounds != best.bounds) + (c.desired_occupancy != 50);
  };
  const auto advice = search(gpu, gpu.make_options());
  EXPECT_EQ(advice.winner, best) << advice;
  EXPECT_EQ(advice.ranking.front().candidate, best);
  EXPECT_EQ(advice.speedup, gpu.cost(advice.given));
}

TEST(sweep_search, lowers_the_occupancy_only_while_that_costs_little) {
  const auto find_lowest_occupancy = [](double cost_at_75, double cost_at_25) {
    ModelGpu gpu(make_box_problem({1000, 1000}));
    gpu.cost = [=](const Candidate& c) {
      return c.desired_occupancy < 0 ? 1 : c.desired_occupancy > 25 ? cost_at_75 : cost_at_25;
    };
    const auto advice = search(gpu, gpu.make_options());
    int lowest = 100;
    for (const auto& c : gpu.launched) {
      if (c.desired_occupancy >= 0) lowest = std::min(lowest, c.desired_occupancy);
    }
    return std::pair(lowest, advice.winner->desired_occupancy);
  };
  EXPECT_EQ(find_lowest_occupancy(1.05, 0.5), std::pair(25, 25));
  EXPECT_EQ(find_lowest_occupancy(1.3, 2), std::pair(75, -1));
}

TEST(sweep_search, another_order_or_occupancy_is_advised_only_for_a_gain) {
  const auto winner = [](double gain) {
    ModelGpu gpu(make_box_problem({1000, 1000}));
    gpu.cost = [=](const Candidate& c) {
      const int traits = int(c.order == Order::right) + int(c.desired_occupancy == 75);
      return (c.shape == Shape{64, 4} ? 1 : 2) * (1 - gain * traits);
    };
    return search(gpu, gpu.make_options(true)).winner;
  };
  EXPECT_EQ(winner(0.004), (Candidate{Order::left, {64, 4}}));
  EXPECT_EQ(winner(0.02), (Candidate{Order::right, {64, 4}, {}, 75}));
}

TEST(sweep_search, a_much_slower_given_policy_is_eliminated_and_the_winner_runs_every_round) {
  const Candidate best{Order::left, {64, 4}};
  const auto checks = [&](double cost_of_others) {
    ModelGpu gpu(make_box_problem({1000, 1000}));
    gpu.cost = [&](const Candidate& c) { return c == best ? 1 : cost_of_others; };
    std::pair<int, int> best_and_given;
    auto options = gpu.make_options();
    options.check = [&] {
      if (!gpu.is_result_correct) return false;
      best_and_given.first += gpu.launched.back() == best;
      best_and_given.second += gpu.launched.back() == gpu.properties.given;
      return true;
    };
    EXPECT_EQ(search(gpu, options).speedup, cost_of_others);
    return best_and_given;
  };
  EXPECT_EQ(checks(4), std::pair(1 + 11, 1 + 5));
  EXPECT_EQ(checks(1.0625), std::pair(1 + 11, 1 + 11));
}

TEST(sweep_search, notes_that_a_tile_for_iterate_right_is_invalidated_by_kokkos_5_1) {
  const auto notes = [](int version, Order best) {
    ModelGpu gpu(make_box_problem({1000, 1000}, version));
    gpu.cost = [=](const Candidate& c) { return c == Candidate{best, {64, 4}} ? 1 : 2; };
    return search(gpu, gpu.make_options()).notes;
  };
  EXPECT_THAT(notes(50000, Order::right), ElementsAre(HasSubstr("sweep again")));
  EXPECT_THAT(notes(50000, Order::left), ElementsAre());
  EXPECT_THAT(notes(50100, Order::right), ElementsAre());
}

TEST(sweep_search, a_faulty_candidate_never_wins_however_fast) {
  const std::vector<std::pair<Fault, std::string>> faults{
      {Fault::none, ""},
      {Fault::refused, "its launch failed: out of resources"},
      {Fault::thrown, "its launch failed: requested too large team size"},
      {Fault::absent, "its launch failed: no kernel was launched"},
      {Fault::late_error, "its launch failed: an error"},
      {Fault::wrong_result, "its result failed the check"}};
  const Candidate fastest{Order::left, {64, 4}};
  for (const auto& expected : faults) {
    ModelGpu gpu(make_box_problem({1000, 1000}));
    gpu.cost = [&](const Candidate& c) { return c == fastest ? 0.1 : 1; };
    gpu.fault = [&](const Candidate& c) { return c == fastest ? expected.first : Fault::none; };
    auto options = gpu.make_options(true);
    if (expected.first != Fault::wrong_result) options.check = nullptr;
    const auto advice = search(gpu, options);
    EXPECT_EQ(advice.winner, expected.first == Fault::none ? fastest : advice.given);
    EXPECT_EQ(get_drop_reason(advice, fastest), expected.second);
  }
}

TEST(sweep_search, a_candidate_that_fails_confirmation_is_replaced_by_the_next_best) {
  const Candidate racy{Order::left, {64, 4}}, correct{Order::left, {32, 4}};
  ModelGpu gpu(make_box_problem({1000, 1000}));
  gpu.cost = [&](const Candidate& c) { return c == racy ? 0.1 : c == correct ? 0.5 : 1; };
  int runs = 0;
  gpu.fault = [&](const Candidate& c) {
    return c == racy && ++runs == 9 ? Fault::wrong_result : Fault::none;
  };
  const auto advice = search(gpu, gpu.make_options(true));
  EXPECT_EQ(advice.winner, correct);
  EXPECT_EQ(get_drop_reason(advice, racy), "its result failed the check");
}

TEST(sweep_search, under_a_profiler_the_error_state_still_shows_a_refusal) {
  ModelGpu gpu(make_box_problem({1000, 1000}));
  gpu.is_observable = false;
  gpu.fault = [](const Candidate& c) {
    return count_threads(c) > 64 ? Fault::refused : Fault::none;
  };
  const auto advice = search(gpu, {});
  EXPECT_EQ(advice.winner, advice.given);
  EXPECT_THAT(advice.notes, ElementsAre(HasSubstr("no check"), HasSubstr("could not be observed")));
}

TEST(sweep_search, noise_drift_and_a_negligible_speedup_keep_the_given_policy) {
  ModelGpu gpu(make_box_problem({1000, 1000}));
  gpu.noise = 0.5;
  int changes = 0;
  for (int sweep = 0; sweep < 50; ++sweep) changes += search(gpu, gpu.make_options()).speedup > 1;
  EXPECT_LE(changes, 2);

  gpu.noise = 0;
  gpu.launched.clear();
  gpu.cost = [&](const Candidate&) { return 1 + 100.0 / gpu.launched.size(); };  // warming up
  EXPECT_EQ(search(gpu, gpu.make_options()).winner, gpu.properties.given);

  gpu.cost = [&](const Candidate& c) { return c == gpu.properties.given ? 1.01 : 1; };
  EXPECT_EQ(search(gpu, gpu.make_options()).reason, "no other policy is faster beyond the noise");
  gpu.cost = [&](const Candidate& c) { return c == gpu.properties.given ? 1.03 : 1; };
  EXPECT_NE(search(gpu, gpu.make_options()).winner, gpu.properties.given);
}

TEST(sweep_search, reports_a_slow_index_only_if_axis_aligned_tiles_show_it) {
  ModelGpu gpu(make_box_problem({382, 382, 382}));
  use_stencil(gpu, 2);
  EXPECT_THAT(search(gpu, gpu.make_options()).reason,
              AllOf(HasSubstr("lanes walk the slowest index"), HasSubstr("along index 0 takes"),
                    HasSubstr("along index 2, which the winner walks")));

  const Candidate fastest{Order::right, {2, 2, 64}};  // the same change, but no index is slow
  gpu.cost = [&](const Candidate& c) { return c == fastest ? 0.2 : 1; };
  EXPECT_EQ(
      search(gpu, gpu.make_options(true)).reason,
      "the winner differs in its iteration order and tile; why that is faster was not established");
}

TEST(sweep_search, notes_a_check_that_passes_after_a_reset) {
  ModelGpu gpu(make_box_problem({100, 100}));
  auto options = gpu.make_options();
  EXPECT_TRUE(search(gpu, options).checked);
  EXPECT_FALSE(gpu.is_result_correct) << "the sweep must end with a reset";
  options.reset = nullptr;
  const auto advice = search(gpu, options);
  EXPECT_FALSE(advice.checked);
  EXPECT_THAT(advice.notes, ElementsAre(HasSubstr("also passes after a reset")));

  ModelGpu late(
      make_box_problem({100, 100}));  // the correct result exists only after another has run
  late.fault = [&](const Candidate& c) {
    return c == late.properties.given ? Fault::wrong_result : Fault::none;
  };
  options = late.make_options();
  options.reset = [] {};
  EXPECT_FALSE(search(late, options).checked);
}

TEST(sweep_search, gives_no_advice_if_nothing_passes_the_check) {
  ModelGpu gpu(make_box_problem({382, 382, 382}));
  gpu.fault = [](const Candidate&) { return Fault::wrong_result; };
  const auto advice = search(gpu, gpu.make_options());
  EXPECT_FALSE(advice.winner || advice.speedup);
  EXPECT_EQ(advice.policy, "");
  EXPECT_LT(gpu.launched.size(), 20U);
  EXPECT_THAT(testing::PrintToString(advice), HasSubstr("No advice"));
}

TEST(sweep_search, rejects_an_empty_range_and_a_pending_error) {
  ModelGpu empty(make_box_problem({100, 0}));
  EXPECT_THAT([&] { search(empty, {}); },
              testing::ThrowsMessage<Error>(HasSubstr("the policy has no work")));
  ModelGpu gpu(make_box_problem({100, 100}));
  gpu.error = "an illegal access";
  EXPECT_THAT([&] { search(gpu, {}); },
              testing::ThrowsMessage<Error>(HasSubstr("pending error: an illegal access")));
  EXPECT_TRUE(gpu.launched.empty());
}

TEST(sweep_search, escapes_control_characters_in_a_drop_reason) {
  Advice advice;
  auto& trial = advice.ranking.emplace_back();
  trial.candidate.order = Order::left;
  trial.candidate.shape = {8, 8};
  trial.dropped = "\x1b[2J";
  EXPECT_THAT(testing::PrintToString(advice),
              AllOf(HasSubstr("Iterate::Left, tile 8 x 8: \\x1b[2J"), Not(HasSubstr("\x1b"))));
}

}  // namespace
}  // namespace assay::tuning
