// Multi-dimensional nested ranges, and the scans that carry a value from outside.

#include "../common/team_shapes.hpp"

namespace {

/// Visits one box per team with three kinds of nested range, as a loop or a counting reduction.
template <Kokkos::Iterate Order>
struct NestedBoxes {
  static constexpr int variant_count = 3, n0 = 5, n1 = 3, n2 = 4, n3 = 7, size = n0 * n1 * n2 * n3;
  bool reduce;
  Visits visits;
  int* point_counts;

  KOKKOS_FUNCTION void operator()(const Member& team) const {
    using Plane = Kokkos::Rank<2, Order>;
    const auto mark = [&](int variant, int a, int b, int c, int d) {
      const bool inside = a < n0 && b < n1 && c < n2 && d < n3 && (a | b | c | d) >= 0;
      visits(inside ? (team.league_rank() * variant_count + variant) * size +
                          ((a * n1 + b) * n2 + c) * n3 + d
                    : -1);
    };
    const Kokkos::TeamThreadMDRange<Plane, Member> threads(team, +n0, +n1);
    const Kokkos::ThreadVectorMDRange<Plane, Member> lanes(team, +n2, +n3);
    const Kokkos::TeamVectorMDRange<Kokkos::Rank<3, Order>, Member> cube(team, n0 * n1, +n2, +n3);
    const Kokkos::TeamVectorMDRange<Kokkos::Rank<4, Order>, Member> whole(team, +n0, +n1, +n2, +n3);
    Kokkos::parallel_for(whole, [&](int a, int b, int c, int d) { mark(0, a, b, c, d); });
    int in_planes = size, in_cube = size;
    if (reduce) {
      Kokkos::parallel_reduce(
          threads,
          [&](int a, int b, int& outer) {
            int inner = -1;
            Kokkos::parallel_reduce(
                lanes,
                [&](int c, int d, int& count) {
                  mark(1, a, b, c, d);
                  ++count;
                },
                inner);
            outer += inner;
          },
          in_planes);
      Kokkos::parallel_reduce(
          cube,
          [&](int ab, int c, int d, int& count) {
            mark(2, ab / n1, ab % n1, c, d);
            ++count;
          },
          in_cube);
    } else {
      Kokkos::parallel_for(threads, [&](int a, int b) {
        Kokkos::parallel_for(lanes, [&](int c, int d) { mark(1, a, b, c, d); });
      });
      Kokkos::parallel_for(cube, [&](int ab, int c, int d) { mark(2, ab / n1, ab % n1, c, d); });
    }
    store_for_thread(team, point_counts, in_planes + 1000 * in_cube);
  }
};

template <Kokkos::Iterate Order>
void sweep_nested_boxes(const char* order) {
  using Boxes = NestedBoxes<Order>;
  for (const bool reduce : {false, true}) {
    for (const auto& shape : make_team_shapes()) {
      point(text(reduce ? "reduce " : "for ", order, " ", shape.get_name()), [&] {
        const VisitLog log(3 * Boxes::variant_count * Boxes::size);
        const Buffer<int> point_counts(3 * shape.threads);
        Kokkos::parallel_for(shape.make_policy(3),
                             Boxes{reduce, log.visits(), point_counts.data()});
        log.expect_each_once();
        expect_each(
            "points counted by thread", [](int) { return 1001 * Boxes::size; },
            point_counts.to_host());
      });
    }
  }
}

TEST(TEST_CATEGORY, nested_mdranges_cover_their_boxes) {
  sweep_nested_boxes<left>("Left");
  sweep_nested_boxes<right>("Right");
}

/// Each thread takes three tickets from a counter that all teams share.
struct TakeTickets {
  int* counter;
  Visits visits;

  KOKKOS_FUNCTION void operator()(const Member& team) const {
    const int first = team.team_scan(3, counter);
    for (int k = 0; k < 3; ++k) visits(first + k);
  }
};

/// A running maximum of negative values, so that zero is not its identity.
struct RunningMaximum {
  static constexpr int n = 37;
  int* maxima;

  KOKKOS_FUNCTION void operator()(const Member& team) const {
    int unused = 0;
    Kokkos::parallel_scan(
        Kokkos::ThreadVectorRange(team, +n),
        [&](int i, int& maximum, bool is_final) {
          maximum = Kokkos::max(maximum, i % 5 + i / 7 - 100);
          if (is_final) maxima[get_thread_index(team) * n + i] = maximum;
        },
        Kokkos::Max<int>(unused));
  }

  static int reference(int slot) {
    int maximum = -100;
    for (int i = 0; i <= slot % n; ++i) maximum = std::max(maximum, i % 5 + i / 7 - 100);
    return maximum;
  }
};

TEST(TEST_CATEGORY, nested_scans_with_a_counter_or_reducer) {
  for (const auto& shape : make_team_shapes()) {
    point("Max over lanes " + shape.get_name(), [&] {
      const Buffer<int> maxima(5 * shape.threads * RunningMaximum::n);
      Kokkos::parallel_for(shape.make_policy(5), RunningMaximum{maxima.data()});
      expect_each("maxima", RunningMaximum::reference, maxima.to_host());
    });
    if (shape.lanes > 1 || !can_scan_team(shape)) continue;
    point("team_scan " + shape.get_name(), [&] {
      const int tickets = 3 * 41 * shape.threads;
      const VisitLog log(tickets);
      const Buffer<int> counter(1);
      Kokkos::parallel_for(shape.make_policy(41), TakeTickets{counter.data(), log.visits()});
      log.expect_each_once("tickets");
      expect_value("counter", tickets, counter.to_host()[0]);
    });
  }
}

}  // namespace
