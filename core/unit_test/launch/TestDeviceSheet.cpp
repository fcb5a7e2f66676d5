// The rows of the device sheet. No launch here exceeds a limit of Kokkos or the vendor; other
// topics test that.

#include "../common/boxes.hpp"
#include "../common/scratch_runs.hpp"
#include "launch_mechanisms.hpp"
#include "positions.hpp"

namespace {

struct RecordWarp {
  RecordPosition<2> record;
  unsigned* lanes;

  KOKKOS_FUNCTION void operator()(int64_t slot) const {
    record(slot);
    lanes[slot] = Backend::lane();
  }
};

using SheetTeam = LaneVisitor<RecordWarp>;

int get_max_team_size(int lanes) {
  return Teams<>(1, 1, lanes).team_size_max(SheetTeam{}, Kokkos::ParallelForTag());
}

/// The team shape that the device reports. On a host backend it is the shape that was visited.
struct ObservedTeam {
  int64_t threads;
  int64_t lanes;
  Count warp_size;
};

ObservedTeam launch_teams(const TeamShape& shape) {
  constexpr int teams = 3;
  const int slots = teams * shape.threads * shape.lanes;
  const VisitLog log(slots);
  const Buffer<Position> positions(slots);
  const Buffer<unsigned> lanes(slots);
  Kokkos::parallel_for(shape.make_policy(teams),
                       SheetTeam{shape.lanes, log.visits(), {{positions.data()}, lanes.data()}});
  log.expect_each_once();
  if (!Backend::has_blocks) return {shape.threads, shape.lanes};
  const auto first = positions.to_host().at(0);
  const auto ids = lanes.to_host();
  return {first.block_extents[1], first.block_extents[0],
          *std::max_element(ids.begin(), ids.end()) + 1};
}

void record_absent_limit(const std::string& name) {
  record_limit({.name = name, .note = "A host backend has none"}, [] { return Count(); });
  SKIP_WITHOUT_BLOCKS();
}

void record_warp_size(const std::string& name) {
  if (!Backend::has_blocks) return record_absent_limit(name);
  const Count stated = Backend::warp_size;
  Count actual;
  // Several vectors, to detect a warp that is wider than Kokkos's constant.
  record_limit({.name = name,
                .kokkos = stated,
                .vendor = device().stated.warp_size,
                .note = is_cuda_or_hip ? "" : "The largest sub-group, and one kernel's"},
               [&] { return actual = launch_teams({4, Teams<>::vector_length_max()}).warp_size; });
  if (stated && actual > stated)
    FAIL() << "warp size: expected " << *stated << ", actual " << *actual;
}

void record_block_size(const std::string& name) {
  if (!Backend::has_blocks) return record_absent_limit(name);
  const TeamShape shape{get_max_team_size(4), 4};
  record_limit({.name = name,
                .kokkos = shape.threads * shape.lanes,
                .vendor = device().stated.block_size,
                .note = "Threads in the largest team of vector length 4"},
               [&] {
                 const auto actual = launch_teams(shape);
                 return Count(actual.threads * actual.lanes);
               });
}

void record_team_size(const std::string& name) {
  const int threads = get_max_team_size(1);
  record_limit({.name = name,
                .kokkos = threads,
                .vendor = device().stated.block_extent_y,
                .note = Backend::has_blocks ? "Of a light kernel; a block's extent in y"
                                            : "It follows the number of threads"},
               [&] { return Count(launch_teams({threads, 1}).threads); });
}

void record_vector_length(const std::string& name) {
  const int lanes = Teams<>::vector_length_max();
  record_limit({.name = name,
                .kokkos = lanes,
                .vendor = device().stated.warp_size,
                .note = Backend::has_blocks ? "Lanes side by side; at most a warp"
                                            : "A host backend runs the lanes as a loop"},
               [&] { return Count(launch_teams({1, lanes}).lanes); });
}

template <int Level>
void record_team_scratch(const std::string& name) {
  const auto bytes = get_max_team_scratch_bytes(Level);
  const char* const memory = Level == 0 ? "Shared memory" : "Global memory";
  record_limit({.name = name,
                .kokkos = bytes,
                .vendor = Level == 0 ? device().stated.shared_bytes : Count(),
                .note = Backend::has_blocks ? memory : ""},
               [&] {
                 const int threads =
                     inspect_team_scratch_kernel(Level, bytes).max_team_size.value();
                 ScratchRun(Teams<>(1, threads), Level, bytes).launch_and_check();
                 return Count(bytes);
               });
}

// Kokkos states no largest grid: it loops over what does not fit.
template <int Dimension>
void record_grid(const std::string& name) {
  if (!Backend::has_blocks) return record_absent_limit(name);
  constexpr int64_t max_tested_blocks = 1 << 17;  // 2^31 blocks would take seconds
  const auto vendor = device().stated.grid[Dimension];
  Box box{{0, 0, 0}, {1, 1, 1}, {1, 1, 1}};
  box.extents[Dimension] = std::min(vendor.value_or(max_tested_blocks), max_tested_blocks);
  record_limit({.name = name,
                .vendor = vendor,
                .note = vendor == box.size() ? "Blocks" : "Blocks; no more were tried",
                .tried = vendor == box.size() ? Count() : Count(box.size())},
               [&] {
                 const Buffer<Position> positions(box.size());
                 expect_box_visited<Pattern::for_each, MDRange<3, left>>(
                     box, LimitStatus::within_limits, RecordPosition<3>{positions.data()});
                 return Count(positions.to_host().back().grid_extents[Dimension]);
               });
}

void record_argument_bytes(const std::string& name) {
  if (!Backend::has_blocks) return record_absent_limit(name);
  constexpr auto threshold =
      find_next_threshold<LightRange, small_functor_bytes, large_functor_bytes>();
  static constexpr auto bytes = threshold < large_functor_bytes ? threshold - 8 : threshold;
  record_limit({.name = name,
                .kokkos = bytes,
                .vendor = device().stated.argument_bytes,
                .note = "The largest light-weight functor that is not passed through memory"},
               [] {
                 EXPECT_EQ((launch_mechanism_v<LightRange, bytes>), LaunchMechanism::argument);
                 expect_functor_copied<LightRange, bytes>();
                 return Count(bytes);
               });
}

TEST(TEST_CATEGORY, device_sheet) {
  const auto add_row = [](const std::string& name, void (*record_row)(const std::string&)) {
    point(name, [&] { record_row(name); });
  };
  add_row("warp_size", record_warp_size);
  add_row("block_size", record_block_size);
  add_row("team_size", record_team_size);
  add_row("vector_length", record_vector_length);
  add_row("team_scratch_level0_bytes", record_team_scratch<0>);
  add_row("team_scratch_level1_bytes", record_team_scratch<1>);
  add_row("grid_x", record_grid<0>);
  add_row("grid_y", record_grid<1>);
  add_row("grid_z", record_grid<2>);
  add_row("argument_bytes", record_argument_bytes);
}

}  // namespace
