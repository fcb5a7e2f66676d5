// Kokkos's ranks and indices against the native ids, and the launch's shape as the device sees it.

#include <assay/inspect/observe.hpp>

#include "../common/boxes.hpp"
#include "positions.hpp"

namespace {

/// One id along one dimension, for each slot.
std::vector<int64_t> extract_ids(const std::vector<Position>& positions,
                                 unsigned (Position::*field)[3], int dimension) {
  std::vector<int64_t> values;
  values.reserve(positions.size());
  for (const auto& position : positions) values.push_back((position.*field)[dimension]);
  return values;
}

void expect_shape_observed(const Observation& run, const Position& actual) {
  ASSERT_EQ(run.launches.size(), 1U) << run;
  const auto& launch = run.launches[0];
  ASSERT_TRUE(launch.grid && launch.block) << run;
  for (int d = 0; d < 3; ++d) {
    expect_value(text("observed block extent ", d), actual.block_extents[d], (*launch.block)[d]);
    expect_value(text("observed grid extent ", d), actual.grid_extents[d], (*launch.grid)[d]);
  }
}

TEST(TEST_CATEGORY, team_ranks_are_native_ids) {
  constexpr int teams = 7;
  for (const auto& shape : make_team_shapes()) {
    point(shape.get_name(), [&] {
      const int n = teams * shape.threads * shape.lanes;
      const VisitLog log(n);
      const Buffer<Position> positions(n);
      const auto run = observe([&] {
        Kokkos::parallel_for(
            shape.make_policy(teams),
            LaneVisitor<RecordPosition<2>>{shape.lanes, log.visits(), {positions.data()}});
      });
      log.expect_each_once();
      if (!Backend::has_blocks) return;
      const auto actual = positions.to_host();
      const int width = actual[0].block_extents[0];  // SYCL has no more lanes than a sub-group
      ASSERT_TRUE(width == shape.lanes || (width > 1 && width < shape.lanes))
          << "block x is " << width;
      expect_each(
          "thread x", [&](int slot) { return slot % shape.lanes % width; },
          extract_ids(actual, &Position::thread, 0));
      expect_each(
          "thread y", [&](int slot) { return slot / shape.lanes % shape.threads; },
          extract_ids(actual, &Position::thread, 1));
      expect_each(
          "block x", [&](int slot) { return slot / shape.lanes / shape.threads; },
          extract_ids(actual, &Position::block, 0));
      expect_shape_observed(run, actual[0]);
    });
  }
}

TEST(TEST_CATEGORY, mdrange_indices_are_native_ids) {
  SKIP_WITHOUT_BLOCKS();
  // Three different extents, tiles and tile counts: any swap of two dimensions is detected.
  const Box box{{0, 0, 0}, {40, 12, 14}, {8, 4, 2}};
  const Buffer<Position> positions(box.size());
  const auto run = observe([&] {
    expect_box_visited<Pattern::for_each, MDRange<3, left>>(box, LimitStatus::within_limits,
                                                            RecordPosition<3>{positions.data()});
  });
  const auto actual = positions.to_host();
  for (int d = 2, step = 1; d >= 0; step *= box.extents[d--]) {
    const auto index = [&](int slot) { return slot / step % box.extents[d]; };
    expect_each(
        text("thread id ", d), [&](int slot) { return index(slot) % box.tile[d]; },
        extract_ids(actual, &Position::thread, d));
    expect_each(
        text("block id ", d), [&](int slot) { return index(slot) / box.tile[d]; },
        extract_ids(actual, &Position::block, d));
  }
  expect_shape_observed(run, actual[0]);
}

TEST(TEST_CATEGORY, range_indices_are_consecutive_threads) {
  SKIP_WITHOUT_BLOCKS();
  constexpr int n = 10007;
  const Buffer<Position> positions(n);
  Kokkos::parallel_for(Range<>(0, n), RecordPosition<1>{positions.data()});
  std::vector<int64_t> threads;
  for (const auto& p : positions.to_host()) {
    threads.push_back((p.block[0] * p.block_extents[1] + p.thread[1]) * p.block_extents[0] +
                      p.thread[0]);
  }
  expect_each("thread number", [](int i) { return i; }, threads);
}

}  // namespace
