#include <assay/diff/occupancy_loss.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <vector>

#include <assay/diff/occupancy.hpp>
#include <assay/support/concat.hpp>

namespace assay::diff {
namespace {

/// A binary does not record block sizes, so these are the defaults of Kokkos for the pattern and
/// policy in the kernel's name. compute_occupancy reduces each to the launch bound.
std::vector<std::int64_t> get_launch_block_sizes(const Kernel& kernel) {
  const std::string_view name = kernel.name;
  const bool is_kokkos = name.starts_with("parallel_") && name.ends_with(']');
  const bool is_range = is_kokkos && name.find(" [Range") != name.npos;
  const bool is_team = is_kokkos && name.find(" [Team") != name.npos;
  if (kernel.target.starts_with("gfx")) {
    // HIP: the launch bound if there is one; else 1024, or 256 with private memory or little work.
    if (is_range && kernel.launch_bound_threads.value_or(1024) < 1024) return {1024};
    if (is_range) return {256, 1024};
    if (is_team) return {128, 256, 1024};
  } else if (kernel.target.starts_with("sm_") && is_kokkos && !is_team) {
    // CUDA: a reduction has 256 threads and a scan 128. A range has the smallest size from 128 up
    // with the best occupancy, so a loss at 128 lowers its occupancy or changes its block size.
    if (name.starts_with("parallel_reduce")) return {256};
    if (is_range) return {128};
  }
  return {128, 256};  // tiles, teams, and kernels that Kokkos does not launch
}

auto get_resources(const Kernel& kernel) {
  return std::tie(kernel.target, kernel.registers, kernel.static_shared_bytes, kernel.barriers,
                  kernel.scalar_registers, kernel.launch_bound_threads, kernel.warp_size);
}

/// Takes the resources that only a binary gives from `scanned`.
std::optional<double> compute_occupancy(const Kernel& kernel, const Kernel& scanned,
                                        std::int64_t block_size) {
  Kernel model{.target = kernel.target,
               .registers = kernel.registers,
               .static_shared_bytes = kernel.static_shared_bytes,
               .code = kernel.code,
               .launch_bound_threads = scanned.launch_bound_threads,
               .warp_size = scanned.warp_size,
               .scalar_registers = scanned.scalar_registers,
               .barriers = scanned.barriers};
  set_occupancy(model, block_size);
  if (model.max_block_size.value_or(block_size) < block_size)
    set_occupancy(model, model.max_block_size);
  return model.occupancy;
}

}  // namespace

std::string OccupancyLoss::describe() const {
  return support::concat("occupancy at ", block_size, " threads ", std::lround(100 * before),
                         "% -> ", std::lround(100 * after), "%");
}

std::optional<OccupancyLoss> find_occupancy_loss(const Kernel& before, const Kernel& after) {
  if ((!before.code && !after.code) || get_resources(before) == get_resources(after))
    return std::nullopt;
  const auto known_size =
      after.preferred_block_size ? after.preferred_block_size : before.preferred_block_size;
  std::optional<OccupancyLoss> loss;
  for (const auto size : known_size ? std::vector{*known_size} : get_launch_block_sizes(after)) {
    const auto from = compute_occupancy(before, before.code ? before : after, size);
    const auto to = compute_occupancy(after, after.code ? after : before, size);
    if (from && to && *from - *to > (loss ? loss->before - loss->after : 0))
      loss = {std::min(size, after.launch_bound_threads.value_or(size)), *from, *to};
  }
  return loss;
}

}  // namespace assay::diff
