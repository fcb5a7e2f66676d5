// Team-level operations: nested loops, scans, broadcasts and `single`.

#include "../common/team_shapes.hpp"

namespace {

constexpr int league_teams = 5;

template <class Check>
void for_each_shape(const char* name, const Check& check) {
  for (const auto& shape : make_team_shapes())
    point(text(name, " ", shape.get_name()), [&] { check(shape); });
}

/// Visits rows x columns slots for each team, with each of four kinds of nested range.
struct NestedLoops {
  static constexpr int variant_count = 4, rows = 37, columns = 11, first = 3;
  Visits visits;

  KOKKOS_FUNCTION void operator()(const Member& team) const {
    const auto mark = [&](int variant, int row, int column) {
      const bool inside = row >= 0 && row < rows && column >= 0 && column < columns;
      visits(inside
                 ? ((variant * league_teams + team.league_rank()) * rows + row) * columns + column
                 : -1);
    };
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, +rows), [&](int row) {
      Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, +columns),
                           [&](int column) { mark(0, row, column); });
    });
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, +first, first + rows), [&](int row) {
      Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, +first, first + columns),
                           [&](int column) { mark(1, row - first, column - first); });
    });
    Kokkos::parallel_for(Kokkos::TeamVectorRange(team, rows * columns),
                         [&](int i) { mark(2, i / columns, i % columns); });
    Kokkos::parallel_for(Kokkos::TeamVectorMDRange<Kokkos::Rank<2>, Member>(team, +rows, +columns),
                         [&](int row, int column) { mark(3, row, column); });
  }
};

struct OncePerTeam {
  Visits visits;
  KOKKOS_FUNCTION void operator()(const Member& team) const {
    Kokkos::single(Kokkos::PerTeam(team), [&] { visits(team.league_rank()); });
  }
};

TEST(TEST_CATEGORY, nested_loops_cover_their_ranges) {
  for_each_shape("loops", [](const TeamShape& shape) {
    const VisitLog log(NestedLoops::variant_count * league_teams * NestedLoops::rows *
                       NestedLoops::columns);
    Kokkos::parallel_for(shape.make_policy(league_teams), NestedLoops{log.visits()});
    log.expect_each_once();
  });
  for (const int teams : {0, 1, 7, 70001}) {
    point(text("league=", teams), [&] {
      const VisitLog fixed(teams), dynamic(teams);
      const int threads = device().is_gpu || teams < 100 ? std::min(get_safe_team_size(), 2) : 1;
      Kokkos::parallel_for(Teams<>(teams, threads, 2), OncePerTeam{fixed.visits()});
      Kokkos::parallel_for(Teams<Kokkos::Schedule<Kokkos::Dynamic>>(teams, threads, 2),
                           OncePerTeam{dynamic.visits()});
      fixed.expect_each_once("static schedule");
      dynamic.expect_each_once("dynamic schedule");
    });
  }
}

/// Scans i + 1 over `n` indices, with one scan for each team or for each thread.
struct NestedScan {
  bool over_lanes;
  int n;
  Visits visits;
  int* prefixes;
  int* totals;

  KOKKOS_FUNCTION void operator()(const Member& team) const {
    const int first = n * (over_lanes ? get_thread_index(team) : team.league_rank());
    const auto store_prefix = [&](int i, int sum) {
      if (visits.mark(i >= 0 && i < n ? first + i : -1)) prefixes[first + i] = sum;
    };
    int total = -1;
    if (over_lanes) {
      Kokkos::parallel_scan(
          Kokkos::ThreadVectorRange(team, n),
          [&](int i, int& sum, bool is_final) {
            if (is_final) store_prefix(i, sum);
            sum += i + 1;
          },
          total);
    } else {
      Kokkos::parallel_scan(
          Kokkos::TeamThreadRange(team, n),
          [&](int i, int& sum, bool is_final) {
            if (is_final) Kokkos::single(Kokkos::PerThread(team), [&] { store_prefix(i, sum); });
            sum += i + 1;
          },
          total);
    }
    store_for_thread(team, totals, total);
  }
};

void expect_nested_scan(const TeamShape& shape, bool over_lanes) {
  for (const int n : {1, 32, 101}) {
    const int slots = league_teams * n * (over_lanes ? shape.threads : 1);
    const VisitLog log(slots);
    const Buffer<int> prefixes(slots), totals(league_teams * shape.threads);
    Kokkos::parallel_for(shape.make_policy(league_teams),
                         NestedScan{over_lanes, n, log.visits(), prefixes.data(), totals.data()});
    log.expect_each_once(text("n=", n, " visits"));
    expect_each(
        text("n=", n, " prefixes"), [&](int i) { return i % n * (i % n + 1) / 2; },
        prefixes.to_host());
    expect_each(
        text("n=", n, " total by thread"), [&](int) { return n * (n + 1) / 2; }, totals.to_host());
  }
}

TEST(TEST_CATEGORY, nested_scans) {
  for_each_shape("ThreadVectorRange",
                 [](const TeamShape& shape) { expect_nested_scan(shape, true); });
  for (const auto& shape : make_team_shapes()) {
    if (!can_scan_team(shape)) continue;
    point("TeamThreadRange " + shape.get_name(), [&] { expect_nested_scan(shape, false); });
  }
}

/// Each thread's result is the weighted sum of the values that it received.
struct Broadcasts {
  int64_t* results;

  KOKKOS_FUNCTION void operator()(const Member& team) const {
    int64_t received = 0;
    for (int source = 0; source < team.team_size(); ++source) {
      int64_t value = 1000 * team.league_rank() + team.team_rank() + 1;
      if (source % 2 == 0) {
        team.team_broadcast(value, source);
      } else {
        value -= 5;
        team.team_broadcast([](int64_t& own) { own += 5; }, value, source);
      }
      received += (source + 1) * value;
    }
    int64_t from_team = 0, from_thread = 0;
    Kokkos::single(
        Kokkos::PerTeam(team), [&](int64_t& value) { value = 7 + team.league_rank(); }, from_team);
    Kokkos::single(
        Kokkos::PerThread(team), [&](int64_t& value) { value = 11 * team.team_rank(); },
        from_thread);
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, 32), [&](int) {
      Kokkos::atomic_add(results + get_thread_index(team), received + from_team + from_thread);
    });
  }
};

TEST(TEST_CATEGORY, team_broadcasts_reach_every_lane) {
  for_each_shape("broadcast", [](const TeamShape& shape) {
    const Buffer<int64_t> results(league_teams * shape.threads);
    Kokkos::parallel_for(shape.make_policy(league_teams), Broadcasts{results.data()});
    const auto expected = [&](int thread) {
      const int64_t team = thread / shape.threads;
      int64_t sum = 7 + team + 11 * (thread % shape.threads);
      for (int64_t k = 1; k <= shape.threads; ++k) sum += k * (1000 * team + k);
      return 32 * sum;
    };
    expect_each("received", expected, results.to_host());
  });
}

}  // namespace
