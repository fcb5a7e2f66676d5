// What a sweep must never launch.

#include <gmock/gmock.h>

#include <assay/tuning/constraints.hpp>
#include <assay/tuning/geometry.hpp>

#include "model_gpu.hpp"

namespace assay::tuning {
namespace {

using testing::Each;
using testing::HasSubstr;
using testing::Truly;

TEST(sweep_constraints, tiles_go_to_the_block_dimensions_that_kokkos_uses) {
  const std::vector<Extents> in_order{{2, 3, 1}, {2, 3, 5}, {6, 5, 7}, {6, 35, 11}, {6, 35, 143}};
  const std::vector<Extents> reversed{{3, 2, 1}, {5, 3, 2}, {35, 3, 2}, {77, 15, 2}, {143, 35, 6}};
  for (std::size_t rank = 2; rank <= 6; ++rank) {
    Shape tile{2, 3, 5, 7, 11, 13};
    tile.resize(rank);
    const auto before = make_box_problem(Shape(rank, 100), 50002),
               after = make_box_problem(Shape(rank, 100), 50100);
    EXPECT_EQ(get_block(before, {Order::left, tile}), in_order[rank - 2]);
    EXPECT_EQ(get_block(before, {Order::right, tile}), in_order[rank - 2]);
    EXPECT_EQ(get_block(after, {Order::left, tile}), in_order[rank - 2]);
    EXPECT_EQ(get_block(after, {Order::right, tile}), reversed[rank - 2]);
  }
}

TEST(sweep_constraints, no_tile_with_more_than_64_threads_along_z_is_launched) {
  const std::vector<Shape> boxes{
      {4, 4, 300}, {2, 2, 2, 300}, {2, 1, 2, 1, 300}, {2, 1, 1, 1, 20, 20}};
  const auto get_z_extent = [](const Candidate& c) {
    return c.shape.back() * (c.shape.size() == 6 ? c.shape[4] : 1);
  };
  for (const auto& extents : boxes) {
    ModelGpu gpu(make_box_problem(extents));
    gpu.properties.has_occupancy = false;
    gpu.cost = [&](const Candidate& c) { return 1.0 / get_z_extent(c); };
    EXPECT_EQ(get_z_extent(*search(gpu, gpu.make_options()).winner), 64);
    EXPECT_EQ(get_z_extent(*search(gpu, gpu.make_options(true)).winner), 64);
    EXPECT_THAT(gpu.launched,
                Each(Truly([&](const Candidate& c) { return get_z_extent(c) <= 64; })));
  }
}

TEST(sweep_constraints, a_given_policy_that_would_hang_is_replaced_and_not_run) {
  ModelGpu gpu(make_box_problem({128, 128, 128}));
  gpu.properties.given.shape = {1, 1, 128};
  const auto advice = search(gpu, gpu.make_options());
  EXPECT_THAT(gpu.launched, Each(testing::Ne(advice.given)));
  EXPECT_TRUE(advice.winner && !advice.speedup);
  EXPECT_EQ(advice.reason,
            "the given policy was dropped: 128 threads along z, above the limit of 64");
}

TEST(sweep_constraints, grids_stay_within_the_limits) {
  const auto tall = make_box_problem({32, 65536});
  EXPECT_EQ(find_constraint_violation(tall, {Order::left, {32, 1}}),
            "65536 blocks along y, above the limit of 65535");
  EXPECT_EQ(find_constraint_violation(tall, {Order::left, {32, 2}}), "");
  EXPECT_EQ(
      find_constraint_violation(make_box_problem({32, 65536}, 50200), {Order::right, {32, 1}}), "");
  EXPECT_EQ(find_constraint_violation(make_box_problem({32, 1 << 20}), tall.given), "")
      << "Kokkos strides over it";

  auto folded = make_box_problem({16, 2, 600, 600, 2});  // points would run twice
  EXPECT_THAT(find_constraint_violation(folded, folded.given), HasSubstr("90000 blocks along y"));
  folded.kokkos_version = 50100;
  EXPECT_EQ(find_constraint_violation(folded, folded.given), "");
}

TEST(sweep_constraints, tiles_stay_within_launch_bounds_the_index_type_and_the_range) {
  auto problem = make_box_problem({100, 100});
  EXPECT_THAT(find_constraint_violation(problem, {Order::left, {64, 4}, {128, 1}}),
              HasSubstr("launch bound of 128"));
  EXPECT_EQ(find_constraint_violation(problem, {Order::left, {64, 2}, {128, 1}}), "");
  problem.max_index = 127;
  EXPECT_THAT(find_constraint_violation(problem, {Order::left, {32, 2}}), HasSubstr("overflow"));

  problem = make_box_problem({64, 100});
  problem.has_blocks = false;
  problem.lower[0] = -2;
  EXPECT_THAT(find_constraint_violation(problem, {Order::left, {64, 2}}),
              HasSubstr("past the end of index 0"));
  EXPECT_EQ(find_constraint_violation(problem, {Order::left, {32, 2}}), "");
  EXPECT_EQ(find_constraint_violation(problem, {Order::left, {66, 2}}), "");
  problem.kokkos_version = 50200;
  EXPECT_EQ(find_constraint_violation(problem, {Order::left, {64, 2}}), "");
}

TEST(sweep_constraints, a_block_stays_within_what_the_kernels_registers_allow) {
  ModelGpu gpu(make_box_problem({1000, 1000}));
  gpu.compile = [](const Candidate&, Kernel& kernel) { kernel.max_block_size = 128; };
  gpu.cost = [](const Candidate& c) { return 1.0 / count_threads(c); };
  EXPECT_EQ(count_threads(*search(gpu, gpu.make_options()).winner), 128);
  EXPECT_THAT(gpu.launched,
              Each(Truly([](const Candidate& c) { return count_threads(c) <= 128; })));
}

TEST(sweep_constraints, a_new_spill_is_dropped_but_a_functor_that_spills_gets_advice) {
  const Candidate bounded{Order::left, {16, 2}, {1024, 1}};
  ModelGpu gpu(make_box_problem({1000, 1000}));
  gpu.properties.other_bounds = {bounded.bounds};
  gpu.cost = [&](const Candidate& c) { return c == bounded ? 0.5 : 1; };
  const auto sweep_with_spills = [&](std::optional<bool> given_spills,
                                     std::optional<bool> bounded_spills) {
    gpu.compile = [&](const Candidate& c, Kernel& kernel) {
      kernel.spills = c.bounds == bounded.bounds ? bounded_spills : given_spills;
      kernel.private_bytes = kernel.spills == false ? 0 : 64;
    };
    return search(gpu, gpu.make_options());
  };
  EXPECT_THAT(get_drop_reason(sweep_with_spills(false, true), bounded), HasSubstr("it spills"));
  EXPECT_THAT(get_drop_reason(sweep_with_spills(false, std::nullopt), bounded),
              HasSubstr("private memory"));
  EXPECT_THAT(gpu.launched, Each(testing::Field(&Candidate::bounds, Candidate::Bounds{})));
  EXPECT_EQ(sweep_with_spills(true, true).winner, bounded);
  EXPECT_THAT(sweep_with_spills(true, true).reason, HasSubstr("not established"));
  EXPECT_THAT(sweep_with_spills(true, false).reason, HasSubstr("spills under the given policy"));
}

TEST(sweep_constraints, a_range_with_no_block_size_is_not_launched) {
  ModelGpu gpu(make_gpu_problem(PolicyKind::range, {Order::none, {128}}, {1000}));
  gpu.properties.max_shape = {0};
  gpu.properties.other_bounds = {{1024, 4}};
  gpu.compile = [](const Candidate& c, Kernel& kernel) {
    if (c.bounds.blocks == 4) kernel.preferred_block_size = 0;  // Kokkos would divide by it
  };
  EXPECT_THAT(get_drop_reason(search(gpu, gpu.make_options()), {Order::none, {128}, {1024, 4}}),
              HasSubstr("no block size"));
}

TEST(sweep_constraints, teams_are_filtered_by_queries) {
  ModelGpu gpu(make_team_problem());
  gpu.properties.team_scratch = {{{0, 200}, {1 << 20, 0}}};
  gpu.compile = [](const Candidate& c, Kernel& kernel) {
    kernel.max_team_size = 384 / c.shape[1];
    kernel.preferred_block_size = std::min<std::int64_t>(c.shape[1], 16);
  };
  const auto advice = search(gpu, gpu.make_options(true));
  EXPECT_EQ(get_drop_reason(advice, {Order::none, {128, 2}}), "");
  EXPECT_THAT(get_drop_reason(advice, {Order::none, {128, 4}}), HasSubstr("128 threads a team"));
  EXPECT_THAT(get_drop_reason(advice, {Order::none, {256, 1}}),
              HasSubstr("51200 bytes of level-0"));
  EXPECT_THAT(get_drop_reason(advice, {Order::none, {4, 32}}), HasSubstr("32 vector lanes"));
  EXPECT_THAT(get_drop_reason(advice, {Order::none, {2, 1}}), HasSubstr("twice the level-1"));
  EXPECT_THAT(gpu.launched,
              Each(Truly([](const Candidate& c) { return count_threads(c) <= 384; })));
}

TEST(sweep_constraints, after_one_refused_team_launch_no_new_one_is_tried) {
  ModelGpu gpu(make_team_problem());
  int refusals = 0;
  gpu.fault = [&](const Candidate& c) {
    refusals += c.shape[0] > 128;
    return c.shape[0] > 128 ? ModelGpu::Fault::thrown : ModelGpu::Fault::none;
  };
  EXPECT_TRUE(search(gpu, gpu.make_options(true)).winner);
  EXPECT_EQ(refusals, 1);
}

TEST(sweep_constraints, a_team_changes_only_as_far_as_auto_a_check_and_admit_allow) {
  ModelGpu gpu(make_team_problem());
  gpu.cost = [](const Candidate& c) { return double(c.shape[0]) / c.shape[1]; };
  EXPECT_EQ(search(gpu, {}).winner->shape, (Shape{128, 1}));
  gpu.properties.is_auto = {true, false};
  EXPECT_EQ(search(gpu, {}).winner->shape, (Shape{1, 1}));
  auto options = gpu.make_options();
  EXPECT_EQ(search(gpu, options).winner->shape, (Shape{1, 32}));
  options.admit = [](const Candidate& c) { return c.shape[0] == 128; };
  EXPECT_EQ(search(gpu, options).winner->shape, (Shape{128, 8}));
}

}  // namespace
}  // namespace assay::tuning
