// A team launch works at each size that Kokkos states, and a larger one runs or reports an error.

#include <assay/inspect/inspect.hpp>
#include <assay/probes/register_pressure.hpp>

#include "../common/team_shapes.hpp"

namespace {

constexpr int query_league = 3;

/// Visits `lanes` slots for each thread, keeping `Live` values live at each. Reduced, it counts
/// threads.
template <int Live>
struct FullTeam {
  using value_type = int;
  int lanes;
  Visits visits;
  probes::RegisterPressure<Live> probe;
  int* team_size;

  KOKKOS_FUNCTION void operator()(const Member& team) const {
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, lanes), [&](int lane) {
      const int slot = get_thread_index(team) * lanes + lane;
      if (visits.mark(slot)) probe(slot);
    });
    Kokkos::single(Kokkos::PerTeam(team),
                   [&] { Kokkos::atomic_store(team_size, team.team_size()); });
  }
  KOKKOS_FUNCTION void operator()(const Member& team, int& threads) const {
    (*this)(team);
    Kokkos::single(Kokkos::PerThread(team), [&] { ++threads; });
  }
};

template <bool IsReduce, int Live, class... Traits>
struct TeamKernel {
  using Policy = Teams<Traits...>;
  int lanes;
  std::size_t thread_scratch_bytes = 0;

  template <class Size>
  Policy make_policy(Size threads, const Space& instance = Space()) const {
    return Policy(instance, query_league, threads, lanes)
        .set_scratch_size(0, Kokkos::PerThread(thread_scratch_bytes));
  }

  Kernel inspect_kernel() const {
    if constexpr (IsReduce) {
      return inspect_reduce(make_policy(1), FullTeam<Live>{}).kernels.at(0);
    } else {
      return inspect_for(make_policy(1), FullTeam<Live>{}).kernels.at(0);
    }
  }

  /// `policy_factory` must give teams of `threads` threads, or if `may_refuse`, report an error.
  template <class PolicyFactory>
  void expect_runs(const PolicyFactory& policy_factory, int threads, bool may_refuse) const {
    const int slots = query_league * threads * lanes;
    const VisitLog log(slots);
    const Buffer<double> out(slots);
    const Buffer<int> team_size(1);
    const FullTeam<Live> functor{lanes, log.visits(), {out.data()}, team_size.data()};
    int thread_count = -1;
    const auto dispatch = [&] {
      if constexpr (IsReduce) {
        Kokkos::parallel_reduce(policy_factory(), functor, thread_count);
      } else {
        Kokkos::parallel_for(policy_factory(), functor);
      }
    };
    if (!may_refuse) dispatch();
    if (may_refuse && !attempt(dispatch)) return;
    expect_value("team size", threads, team_size.to_host()[0]);
    log.expect_each_once();
    expect_each("result", [&](int64_t i) { return functor.probe.reference(i); }, out.to_host());
    if (IsReduce) expect_value("threads counted", query_league * threads, thread_count);
  }

  void expect_runs(int threads, bool may_refuse = false) const {
    const auto instance = may_refuse ? create_disposable_instance() : Space();
    expect_runs([&] { return make_policy(threads, instance); }, threads, may_refuse);
  }

  void sweep(const std::string& variant) const {
    const auto name = text(IsReduce ? "reduce " : "for ", variant, " vector=", lanes);
    point(name + " at the maximum", [&] {
      const auto kernel = inspect_kernel();
      ASSERT_GE(kernel.recommended_team_size, 1) << kernel;
      ASSERT_LE(kernel.recommended_team_size, kernel.max_team_size) << kernel;
      expect_runs(kernel.max_team_size.value());
    });
    point(name + " as recommended",
          [&] { expect_runs(inspect_kernel().recommended_team_size.value()); });
    point(name + " with AUTO", [&] {
      expect_runs([&] { return make_policy(Kokkos::AUTO); },
                  inspect_kernel().recommended_team_size.value(), false);
    });
    // A host backend refuses by aborting, which costs a process, and its limit is the same for all.
    if (!Backend::has_blocks && !(variant == "light" && lanes == 1)) return;
    point(name + " one past the maximum",
          [&] { expect_runs(inspect_kernel().max_team_size.value() + 1, true); });
  }
};

template <bool IsReduce>
void sweep_team_sizes() {
  const int max_lanes = std::min(Teams<>::vector_length_max(), 64);
  for (const int lanes : sweep_of<int>({1, 4, max_lanes}, {2, 8, 16})) {
    TeamKernel<IsReduce, 2>{lanes}.sweep("light");
    TeamKernel<IsReduce, 80>{lanes}.sweep("80 live values");
    TeamKernel<IsReduce, 2>{lanes, 200}.sweep("thread scratch");
    TeamKernel<IsReduce, 2, Kokkos::LaunchBounds<128>>{lanes}.sweep("bound=128");
  }
}

TEST(TEST_CATEGORY, team_size_limits_of_for) { sweep_team_sizes<false>(); }
TEST(TEST_CATEGORY, team_size_limits_of_reduce) { sweep_team_sizes<true>(); }

// A program that catches a refusal, to try a smaller team, must be able to continue.
TEST(TEST_CATEGORY, team_launch_after_refusals) {
  if (!Backend::has_blocks)
    GTEST_SKIP() << "a host backend may refuse a team by ending the program";
  for (const int refusals : {1, 20}) {
    point(text("refusals=", refusals), [&] {
      const TeamKernel<false, 2> kernel{1};
      const auto instance = create_disposable_instance();
      const auto oversized_policy =
          Teams<>(instance, 1, 1).set_scratch_size(0, Kokkos::PerTeam(1 << 30));
      for (int k = 0; k < refusals; ++k)
        ASSERT_FALSE(attempt([&] { Kokkos::parallel_for(oversized_policy, EmptyTeamFunctor()); }));
      kernel.expect_runs([&] { return kernel.make_policy(32, instance); }, 32, false);
    });
  }
}

TEST(TEST_CATEGORY, vector_length_limits) {
  const int max_lanes = Teams<>::vector_length_max();
  point("at the maximum", [&] { TeamKernel<false, 2>{max_lanes}.expect_runs(1); });
  point("one past the maximum", [&] { TeamKernel<false, 2>{max_lanes + 1}.expect_runs(1, true); });
  point("twice the maximum", [&] { TeamKernel<false, 2>{2 * max_lanes}.expect_runs(1, true); });
  point("not a power of two", [] { TeamKernel<false, 2>{3}.expect_runs(1, true); });
  point("AUTO", [] {
    TeamKernel<false, 2>{5}.expect_runs([] { return Teams<>(query_league, 1, Kokkos::AUTO); }, 1,
                                        false);
  });
}

}  // namespace
