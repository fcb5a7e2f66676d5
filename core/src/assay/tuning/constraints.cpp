#include <assay/tuning/constraints.hpp>

#include <algorithm>

#include <assay/support/concat.hpp>
#include <assay/tuning/geometry.hpp>

namespace assay::tuning {

using support::concat;

namespace {

std::string check_limit(std::int64_t count, std::string_view what, std::int64_t limit) {
  return count > limit ? concat(count, " ", what, ", above the limit of ", limit) : "";
}

std::string check_block(const Problem& problem, const Candidate& candidate) {
  const auto block = get_block(problem, candidate);
  const auto grid = get_grid(problem, candidate);
  // Kokkos strides over a grid that is too small, but before 5.1 gets that wrong for folded pairs.
  const bool may_stride = candidate == problem.given &&
                          (candidate.shape.size() <= 3 || is_right_order_reversed(problem));
  for (int d = 0; d < 3; ++d) {
    const char axis = "xyz"[d];
    auto reason =
        check_limit(block[d], concat("threads along ", axis), problem.device.max_block[d]);
    if (reason.empty() && !may_stride) {
      reason = check_limit(grid[d], concat("blocks along ", axis), problem.device.max_grid[d]);
    }
    if (!reason.empty()) return reason;
  }
  return {};
}

/// Before Kokkos 5.2, a host backend treats a partial last tile as the only tile if the upper bound
/// does not exceed `side`.
bool overruns_on_host(const Problem& problem, std::size_t index, std::int64_t side) {
  const auto extent = problem.get_extent(index);
  return problem.kokkos_version < 50200 && problem.upper[index] <= side && extent > side &&
         extent % side > 1;
}

std::string check_tile(const Problem& problem, const Candidate& candidate) {
  double tiles = 1;
  bool overflows = false;
  for (std::size_t index = 0; index < candidate.shape.size(); ++index) {
    const auto side = candidate.shape[index];
    if (!problem.has_blocks && overruns_on_host(problem, index, side)) {
      return concat("this Kokkos would run past the end of index ", index);
    }
    tiles *= count_tiles(problem, candidate, index);
    overflows |=
        std::max(problem.upper[index], problem.get_extent(index)) > problem.max_index - side;
  }
  overflows |= std::max<double>(tiles, get_volume(candidate)) > double(problem.max_index);
  if (overflows && candidate != problem.given) return "its tiles overflow the index type";
  return problem.has_blocks ? check_block(problem, candidate) : "";
}

double estimate_level1_bytes(const Problem& problem, const Candidate& candidate) {
  auto teams = problem.get_extent(0);
  if (problem.resident_threads > 0) {
    teams = std::min(teams,
                     problem.resident_threads / std::max<std::int64_t>(get_volume(candidate), 1));
  }
  return double(teams) * problem.team_scratch[1].bytes(candidate.shape[0]);
}

std::string check_team(const Problem& problem, const Candidate& candidate, const Kernel& kernel) {
  if (!kernel.max_team_size) return "its largest team size is unknown";
  const auto team = candidate.shape[0];
  if (team < 1) return "no team size fits";
  if (team > kernel.max_team_size)
    return check_limit(team, "threads a team", *kernel.max_team_size);
  if (candidate == problem.given) return {};

  if (kernel.preferred_block_size && kernel.preferred_block_size < candidate.shape[1]) {
    return check_limit(candidate.shape[1], "vector lanes", *kernel.preferred_block_size);
  }
  const std::array limits{kernel.max_team_scratch_level0_bytes,
                          kernel.max_team_scratch_level1_bytes};
  for (int level = 0; level < 2; ++level) {
    const auto& request = problem.team_scratch[level];
    // Older releases take more than they state, and the given policy may rely on that.
    const auto limit =
        std::max(limits[level].value_or(0),
                 problem.kokkos_version < 50100 ? request.bytes(problem.given.shape[0]) : 0);
    auto reason =
        check_limit(request.bytes(team), concat("bytes of level-", level, " team scratch"), limit);
    if (!reason.empty()) return reason;
  }
  constexpr double always_allowed_bytes = 1 << 30;
  if (estimate_level1_bytes(problem, candidate) >
      std::max(always_allowed_bytes, 2 * estimate_level1_bytes(problem, problem.given))) {
    return "its teams would hold over twice the level-1 team scratch of the given policy's";
  }
  return {};
}

std::string check_spills(bool other_bounds, const Kernel& kernel, const Kernel& given) {
  if (given.spills != false) return {};  // spilling is then no regression
  if (kernel.spills == true) return "it spills, and the given policy does not";
  if (!kernel.spills && other_bounds && kernel.private_bytes > given.private_bytes) {
    return concat("its launch bounds raise private memory to ", *kernel.private_bytes, " bytes");
  }
  return {};
}

}  // namespace

std::string find_constraint_violation(const Problem& problem, const Candidate& candidate) {
  if (problem.has_blocks && problem.kind != PolicyKind::range) {
    const int bound = candidate != problem.given ? candidate.bounds.threads : 0;
    if (bound > 0 && get_volume(candidate) > bound) {
      return concat(get_volume(candidate), " threads a block, above its launch bound of ", bound);
    }
    auto reason =
        check_limit(get_volume(candidate), "threads a block", problem.device.max_block_size);
    if (!reason.empty()) return reason;
  }
  return problem.kind == PolicyKind::mdrange ? check_tile(problem, candidate) : "";
}

std::string find_constraint_violation(const Problem& problem, const Candidate& candidate,
                                      const Kernel& kernel, const Kernel& given) {
  const bool is_team = problem.kind == PolicyKind::team;
  if (is_team) {
    if (auto reason = check_team(problem, candidate, kernel); !reason.empty()) return reason;
  }
  const auto lanes = kernel.preferred_block_size;  // of one thread, for a team
  if (lanes == 0) return "no block size meets its launch bounds";
  if (lanes && kernel.max_block_size) {
    auto reason = check_limit(*lanes * (is_team ? candidate.shape[0] : 1),
                              "threads a block of this kernel", *kernel.max_block_size);
    if (!reason.empty()) return reason;
  }
  return check_spills(candidate.bounds != problem.given.bounds, kernel, given);
}

}  // namespace assay::tuning
