// The index that varies between adjacent lanes, and a stencil in each layout and order.

#include <assay/probes/heat_3d.hpp>

#include "../common/boxes.hpp"

namespace {

/// Records each point's index in the execution order: on a GPU the thread index in the block, on
/// the host a sequence number. A box of one tile is one block, or one thread's work.
struct RecordExecutionOrder {
  int* execution_order;
  int* counter;

  KOKKOS_FUNCTION void operator()(int64_t slot) const {
    if (Backend::has_blocks) {
      const auto position = Backend::position<3>();
      execution_order[slot] =
          position.thread[0] +
          position.block_extents[0] *
              (position.thread[1] + position.block_extents[1] * position.thread[2]);
    } else {
      execution_order[slot] = Kokkos::atomic_fetch_add(counter, 1);
    }
  }
};

template <int Rank, Kokkos::Iterate Order>
void check_neighbours(const char* order) {
  point(text("rank=", Rank, " ", order), [] {
    Indices extents{4, 3, 5, 2};
    extents.resize(Rank);
    const Box box{Indices(Rank, 0), extents, extents};
    const Buffer<int> execution_order(box.size()), counter(1);
    expect_box_visited<Pattern::for_each, MDRange<Rank, Order>>(
        box, LimitStatus::within_limits,
        RecordExecutionOrder{execution_order.data(), counter.data()});
    const auto actual = execution_order.to_host();
    int fastest_dimension = -1;
    for (int d = Rank - 1, step = 1; d >= 0; step *= extents[d--]) {
      if (actual[step] == actual[0] + 1) fastest_dimension = d;
    }
    expect_value("the index in which neighbouring lanes differ", Order == left ? 0 : Rank - 1,
                 fastest_dimension);
  });
}

TEST(TEST_CATEGORY, neighbouring_lanes_walk_the_inner_index) {
  check_neighbours<2, left>("Left");
  check_neighbours<3, left>("Left");
  check_neighbours<4, left>("Left");
  check_neighbours<2, right>("Right");
  check_neighbours<3, right>("Right");
  check_neighbours<4, right>("Right");
}

template <class View>
struct LoggedHeat {
  probes::Heat3D<View> heat;
  Visits visits;

  KOKKOS_FUNCTION void operator()(int i, int j, int k) const {
    const int nj = heat.in.extent_int(1) - 2, nk = heat.in.extent_int(2) - 2;
    if (visits.mark(((i - 1) * nj + j - 1) * nk + k - 1)) heat(i, j, k);
  }
};

template <Kokkos::Iterate Order, class Layout>
void expect_heat(const Layout& layout) {
  using View = Kokkos::View<double***, Layout, Space>;
  using HostView = Kokkos::View<double***, Layout, Kokkos::HostSpace>;
  const int ni = layout.dimension[0], nj = layout.dimension[1], nk = layout.dimension[2];
  std::vector<double> input(2 * ni * nj * nk), expected(input.size());
  const HostView host_input(input.data(), layout), host_expected(expected.data(), layout);
  for (int index = 0; index < ni * nj * nk; ++index) {
    const int i = index / nk / nj, j = index / nk % nj, k = index % nk;
    host_input(i, j, k) = probes::get_heat_3d_input(i, j, k);
    const bool interior = i % (ni - 1) != 0 && j % (nj - 1) != 0 && k % (nk - 1) != 0;
    if (interior) host_expected(i, j, k) = probes::compute_heat_3d_reference(i, j, k);
  }
  const Buffer<double> in(input), out(input.size());
  const VisitLog log((ni - 2) * (nj - 2) * (nk - 2));
  Kokkos::parallel_for(
      MDRange<3, Order>({1, 1, 1}, {ni - 1, nj - 1, nk - 1}),
      LoggedHeat<View>{{View(in.data(), layout), View(out.data(), layout)}, log.visits()});
  log.expect_each_once();
  expect_values("temperatures", expected, out.to_host());
}

template <class Layout>
void check_heat(const char* name, const Layout& layout) {
  point(text("layout=", name, " order=Left"), [&] { expect_heat<left>(layout); });
  point(text("layout=", name, " order=Right"), [&] { expect_heat<right>(layout); });
}

TEST(TEST_CATEGORY, heat_3d) {
  const int ni = full_tier() ? 203 : 37, nj = 21, nk = 50;
  check_heat("Left", Kokkos::LayoutLeft(ni, nj, nk));
  check_heat("Right", Kokkos::LayoutRight(ni, nj, nk));
  check_heat("Stride", Kokkos::LayoutStride(ni, 2 * nj, nj, 2, nk, 2 * ni * nj));
}

}  // namespace
