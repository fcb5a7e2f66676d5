// A real launch uses the kernel and the block size that inspect predicts.

#include <assay/assay.hpp>
#include <assay/probes/register_pressure.hpp>

#include "../common/probe_runs.hpp"
#include "../common/shapes.hpp"

namespace {

using testing::Le;

constexpr int64_t predicted_count = 100003;

void expect_prediction(const Inspection& inspection, const Observation& run) {
  ASSERT_THAT(run, Succeeded());
  if (!Backend::has_blocks) return;
  for (const auto& launch : run.launches) {
    if (launch.label != "predicted") continue;  // an internal kernel of Kokkos
    const auto& kernels = inspection.kernels;
    const auto kernel = std::find_if(kernels.begin(), kernels.end(),
                                     [&](auto& k) { return k.symbol == launch.symbol; });
    ASSERT_TRUE(kernel != kernels.end()) << launch << "\nis none of" << inspection;
    // On SYCL some block sizes are chosen by the driver, or in the middle of the launch.
    const bool requires_prediction = is_cuda_or_hip;
    if (requires_prediction || kernel->preferred_block_size) {
      EXPECT_THAT(*kernel, PreferredBlockSize(launch.block_size().value_or(0))) << launch;
    }
    if (requires_prediction || launch.block) {
      EXPECT_THAT(launch, BlockSize(Le(kernel->max_block_size.value_or(0)))) << *kernel;
    }
  }
  EXPECT_THAT(run.launches, testing::Contains(testing::Field(&Launch::label, "predicted")));
}

/// Compares the prediction with a launch, and checks with `log` that each index ran once.
template <class Policy, class Functor>
void predict_for(const Policy& policy, const Functor& functor, const VisitLog& log) {
  expect_prediction(inspect_for(policy, functor),
                    observe([&] { Kokkos::parallel_for("predicted", policy, functor); }));
  log.expect_each_once();
}

template <class Policy, class Functor, class... Results>
void predict_reduce(const Policy& policy, const Functor& functor, const VisitLog& log,
                    Results&&... results) {
  expect_prediction(inspect_reduce(policy, functor, results...), observe([&] {
                      Kokkos::parallel_reduce("predicted", policy, functor,
                                              std::forward<Results>(results)...);
                    }));
  log.expect_each_once();
}

struct EmptyBody {
  template <class... Values>
  KOKKOS_FUNCTION void add_term(int64_t /*i*/, Values&... /*values*/) const {}
};

struct HeavySeries : Series {
  probes::RegisterPressure<60> probe;
  KOKKOS_FUNCTION void add_term(int64_t i) const { probe(i); }
  KOKKOS_FUNCTION void add_term(int64_t i, int64_t& sum) const {
    probe(i);
    Series::add_term(i, sum);
  }
};

struct Tagged {
  Visits visits;
  KOKKOS_FUNCTION void operator()(Tag, int64_t i) const { visits(i); }
  KOKKOS_FUNCTION void operator()(Tag, int64_t i, double& sum) const { sum += visits.mark(i); }
};

/// Calls `check(log)` as a point.
template <class Check>
void run_logged_point(const std::string& name, const Check& check) {
  point(name, [&] { check(VisitLog(predicted_count)); });
}

template <class Shape>
void predict_light_and_heavy(const char* variant = "") {
  const auto policy = Shape::make_policy(predicted_count);
  const Buffer<double> out(predicted_count);
  const HeavySeries heavy{{}, {out.data()}};
  int64_t sum = 0;
  run_logged_point(text("for ", Shape::name, variant), [&](const VisitLog& log) {
    predict_for(policy, make_functor<Shape>(EmptyBody(), log), log);
  });
  run_logged_point(text("reduce ", Shape::name, variant), [&](const VisitLog& log) {
    predict_reduce(policy, make_functor<Shape>(Series(), log), log, sum);
  });
  run_logged_point(text("heavy for ", Shape::name, variant), [&](const VisitLog& log) {
    predict_for(policy, make_functor<Shape>(heavy, log), log);
  });
  run_logged_point(text("heavy reduce ", Shape::name, variant), [&](const VisitLog& log) {
    predict_reduce(policy, make_functor<Shape>(heavy, log), log, sum);
  });
}

// nvcc allows no device lambda in a test's body, which is a private member function.
void predict_lambda(const VisitLog& log) {
  const auto visits = log.visits();
  predict_for(Range<>(0, predicted_count), KOKKOS_LAMBDA(int64_t i) { visits(i); }, log);
}

void predict_reducing_lambda(const VisitLog& log) {
  const auto visits = log.visits();
  double sum = 0;
  predict_reduce(
      Range<>(0, predicted_count),
      KOKKOS_LAMBDA(int64_t i, double& part) { part += visits.mark(i); }, log, sum);
}

TEST(TEST_CATEGORY, block_size_of_ranges) {
  predict_light_and_heavy<OverRange<>>();
  predict_light_and_heavy<OverRange<Kokkos::LaunchBounds<64, 2>>>(" bound=64");
  const Range<Tag> tagged(0, predicted_count);
  double sum = 0;
  run_logged_point("for tag",
                   [&](const VisitLog& log) { predict_for(tagged, Tagged{log.visits()}, log); });
  run_logged_point("reduce tag", [&](const VisitLog& log) {
    predict_reduce(tagged, Tagged{log.visits()}, log, sum);
  });
  run_logged_point("for lambda", predict_lambda);
  run_logged_point("reduce lambda", predict_reducing_lambda);
  run_logged_point("for chunk=64", [&](const VisitLog& log) {
    predict_for(Range<>(0, predicted_count, Kokkos::ChunkSize(64)),
                make_functor<OverRange<>>(EmptyBody(), log), log);
  });
}

TEST(TEST_CATEGORY, block_size_of_mdranges) {
  using Shape = OverMDRange<>;
  predict_light_and_heavy<Shape>();
  const auto untiled = Shape::make_policy(predicted_count);
  for (const auto& tile :
       {decltype(untiled)::tile_type{7, 3}, decltype(untiled)::tile_type{96, 4}}) {
    const decltype(untiled) tiled(untiled.m_lower, untiled.m_upper, tile);
    const auto name = text(" tile=", tile[0], "x", tile[1]);
    int64_t sum = 0;
    run_logged_point("for" + name, [&](const VisitLog& log) {
      predict_for(tiled, make_functor<Shape>(EmptyBody(), log), log);
    });
    run_logged_point("reduce" + name, [&](const VisitLog& log) {
      predict_reduce(tiled, make_functor<Shape>(Series(), log), log, sum);
    });
  }
}

TEST(TEST_CATEGORY, block_size_of_teams) {
  using Shape = OverTeams<>;
  predict_light_and_heavy<Shape>();
  const Teams<> automatic(11, Kokkos::AUTO);
  int64_t sum = 0;
  run_logged_point("for AUTO", [&](const VisitLog& log) {
    predict_for(automatic, make_functor<Shape>(EmptyBody(), log), log);
  });
  run_logged_point("reduce AUTO", [&](const VisitLog& log) {
    predict_reduce(automatic, make_functor<Shape>(Series(), log), log, sum);
  });
  point("for team x vector", [] {
    const Teams<> policy(3, std::min(get_safe_team_size(), 8), 4);
    expect_prediction(inspect_for(policy, EmptyTeamFunctor()), observe([&] {
                        Kokkos::parallel_for("predicted", policy, EmptyTeamFunctor());
                      }));
  });
}

TEST(TEST_CATEGORY, block_size_with_reducers) {
  int64_t maximum = 0;
  double sum = 0;
  const auto with_reducer = [&]<class Shape>(Shape) {
    run_logged_point(text("Max ", Shape::name), [&](const VisitLog& log) {
      predict_reduce(Shape::make_policy(predicted_count), make_functor<Shape>(Series(), log), log,
                     Kokkos::Max<int64_t>(maximum));
    });
  };
  with_reducer(OverRange<>());
  with_reducer(OverTeams<>());
  run_logged_point("Max and sum", [&](const VisitLog& log) {
    predict_reduce(Range<>(0, predicted_count), make_functor<OverRange<>>(EmptyBody(), log), log,
                   Kokkos::Max<int64_t>(maximum), sum);
  });
}

TEST(TEST_CATEGORY, block_size_of_scans) {
  const Range<> range(0, predicted_count);
  const Buffer<int64_t> prefixes(predicted_count);
  const auto predict_scan = [&](const VisitLog& log, auto&... total) {
    const PrefixSums<Series> scan{{}, log.visits(), prefixes.data()};
    expect_prediction(inspect_scan(range, scan, total...),
                      observe([&] { Kokkos::parallel_scan("predicted", range, scan, total...); }));
    log.expect_each_once();
  };
  int64_t total = 0;
  run_logged_point("scan", [&](const VisitLog& log) { predict_scan(log); });
  run_logged_point("scan with total", [&](const VisitLog& log) { predict_scan(log, total); });
}

}  // namespace
