#include <assay/diff/occupancy.hpp>

#include <algorithm>
#include <array>

#include <assay/model/target.hpp>
#include <assay/support/text.hpp>

namespace assay::diff {
namespace {

/// The part of a GPU that blocks share: an SM, a compute unit or work-group processor, an
/// Xe core.
struct Multiprocessor {
  std::string_view target;
  int partitions;  ///< each has its own registers
  int warps;
  int blocks;
  int registers;  ///< for each lane of a partition
  int register_granularity;
  int shared_kib;
  int shared_granularity;
  int reserved_shared;  ///< for each block
  int barriers;         ///< 0 if they never limit
};

// NVIDIA: cuda_occupancy.h and the CUDA Programming Guide. AMD: LLVM's AMDGPU backend, with 32
// lanes and in work-group processor mode from gfx10 on. Intel: the oneAPI GPU Optimization Guide.
// clang-format off
constexpr std::array<Multiprocessor, 25> multiprocessors{{
    {"sm_70",   4, 64, 32,  512,   8,  96,  256,    0,  0},
    {"sm_72",   4, 64, 32,  512,   8,  96,  256,    0,  0},
    {"sm_75",   4, 32, 16,  512,   8,  64,  256,    0,  0},
    {"sm_80",   4, 64, 32,  512,   8, 164,  128, 1024,  0},
    {"sm_86",   4, 48, 16,  512,   8, 100,  128, 1024,  0},
    {"sm_87",   4, 48, 16,  512,   8, 164,  128, 1024,  0},
    {"sm_89",   4, 48, 24,  512,   8, 100,  128, 1024,  0},
    {"sm_90",   4, 64, 32,  512,   8, 228,  128, 1024, 64},
    {"sm_100",  4, 64, 32,  512,   8, 228,  128, 1024, 64},
    {"sm_103",  4, 64, 32,  512,   8, 228,  128, 1024, 64},
    {"sm_110",  4, 48, 24,  512,   8, 228,  128, 1024, 24},
    {"sm_120",  4, 48, 24,  512,   8, 100,  128, 1024, 24},
    {"sm_121",  4, 48, 24,  512,   8, 100,  128, 1024, 24},
    {"gfx803",  4, 40, 40,  256,   4,  64,  512,    0, 16},
    {"gfx90a",  4, 32, 32,  512,   8,  64,  512,    0, 16},
    {"gfx90*",  4, 40, 40,  256,   4,  64,  512,    0, 16},
    {"gfx94*",  4, 32, 32,  512,   8,  64,  512,    0, 16},
    {"gfx103*", 4, 64, 64, 1024,  16, 128, 1024,    0, 32},
    {"gfx1100", 4, 64, 64, 1536,  24, 128, 1024,    0, 32},
    {"gfx1101", 4, 64, 64, 1536,  24, 128, 1024,    0, 32},
    {"gfx1102", 4, 64, 64, 1024,  16, 128, 1024,    0, 32},
    {"gfx1103", 4, 64, 64, 1024,  16, 128, 1024,    0, 32},
    {"gfx1151", 4, 64, 64, 1536,  24, 128, 1024,    0, 32},
    {"gfx120*", 4, 64, 64, 1536,  24, 128, 1024,    0, 32},
    {"pvc",     8, 64, 64, 1024, 128, 128, 1024,    0,  0},
}};
// clang-format on

std::int64_t divide_rounding_up(std::int64_t value, std::int64_t granularity) {
  return (value + granularity - 1) / granularity;
}

/// The number of warps that fit in the register files.
std::int64_t compute_register_warp_limit(const Kernel& kernel,
                                         const Multiprocessor& multiprocessor) {
  const bool is_rdna = kernel.target.starts_with("gfx1");
  const int wave_factor = is_rdna && kernel.warp_size == 64 ? 2 : 1;
  const int granularity = multiprocessor.register_granularity / wave_factor;
  auto warps =
      multiprocessor.registers / wave_factor /
      (std::max<std::int64_t>(divide_rounding_up(*kernel.registers, granularity), 1) * granularity);
  if (const auto scalar_registers = kernel.scalar_registers.value_or(0);
      !is_rdna && scalar_registers > 80) {
    warps = std::min<std::int64_t>(warps, scalar_registers > 100  ? 7
                                          : scalar_registers > 88 ? 8
                                                                  : 9);
  }
  return warps * multiprocessor.partitions;
}

struct Residency {
  std::int64_t blocks;
  OccupancyLimit limit;
};

Residency compute_residency(const Kernel& kernel, const Multiprocessor& multiprocessor,
                            std::int64_t register_warps, std::int64_t block_warps) {
  Residency minimum{multiprocessor.warps / block_warps, OccupancyLimit::threads};
  const auto apply_limit = [&](std::int64_t blocks, OccupancyLimit limit) {
    const bool has_free_warps =
        minimum.limit == OccupancyLimit::threads && blocks * block_warps < multiprocessor.warps;
    if (blocks < minimum.blocks || (blocks == minimum.blocks && has_free_warps))
      minimum = {blocks, limit};
  };
  apply_limit(register_warps / block_warps, OccupancyLimit::registers);
  const auto shared =
      divide_rounding_up(*kernel.static_shared_bytes + multiprocessor.reserved_shared,
                         multiprocessor.shared_granularity) *
      multiprocessor.shared_granularity;
  if (shared > 0)
    apply_limit(multiprocessor.shared_kib * 1024 / shared, OccupancyLimit::shared_memory);
  apply_limit(multiprocessor.blocks, OccupancyLimit::blocks);
  const auto barriers = kernel.barriers.value_or(block_warps > 1 ? 1 : 0);
  if (multiprocessor.barriers > 0 && barriers > 0)
    apply_limit(multiprocessor.barriers / barriers, OccupancyLimit::barriers);
  return minimum;
}

}  // namespace

void set_occupancy(Kernel& kernel, Count block_size) {
  const auto* multiprocessor = std::ranges::find_if(
      multiprocessors, [target = model::get_base_target(kernel.target)](const auto& row) {
        return support::matches_pattern(row.target, target);
      });
  if (multiprocessor == multiprocessors.end() || !kernel.is_final() || !kernel.registers ||
      !kernel.static_shared_bytes || kernel.warp_size.value_or(0) <= 0) {
    return;
  }
  const auto warp_size = *kernel.warp_size;
  const auto register_warps = compute_register_warp_limit(kernel, *multiprocessor);
  const auto max_warps = std::min<std::int64_t>(register_warps, multiprocessor->warps);
  const auto max_block_size = std::min(
      {kernel.launch_bound_threads.value_or(1024), max_warps * warp_size, std::int64_t{1024}});
  kernel.max_block_size = max_block_size;

  std::int64_t best_warps = -1;
  for (auto size = block_size.value_or(max_block_size); size > 0 && best_warps < max_warps;) {
    const auto block_warps = divide_rounding_up(size, warp_size);
    auto [blocks, limit] = compute_residency(kernel, *multiprocessor, register_warps, block_warps);
    if (size > max_block_size) blocks = 0;  // it cannot be launched
    if (blocks * block_warps > best_warps) {
      best_warps = blocks * block_warps;
      kernel.occupancy = static_cast<double>(best_warps) / multiprocessor->warps;
      kernel.occupancy_block_size = size;
      kernel.resident_blocks = blocks;
      kernel.occupancy_limit = limit;
    }
    size = block_size ? 0 : (block_warps - 1) * warp_size;
  }
}

}  // namespace assay::diff
