#pragma once

#include <string>

#include <assay/support/concat.hpp>
#include <assay/trace/module.hpp>

namespace assay::trace {

inline bool exceeds(Count value, Count limit) { return value && limit && *value > *limit; }

inline std::string check_extents(const std::optional<Extents>& sizes,
                                 const std::optional<Extents>& limits, const char* subject,
                                 const char* unit) {
  for (int axis = 0; sizes && axis < 3; ++axis) {
    const auto prefix =
        support::concat(subject, " of ", (*sizes)[axis], unit, " along ", "xyz"[axis]);
    if ((*sizes)[axis] == 0) return support::concat(prefix, ", but each side needs at least 1");
    if (limits && (*sizes)[axis] > (*limits)[axis])
      return support::concat(prefix, ", but the device allows ", (*limits)[axis]);
  }
  return {};
}

inline std::string check_block_size(std::int64_t threads, const KernelDescription& description) {
  const auto& kernel = description.kernel;
  const auto prefix = support::concat("block of ", threads, " threads, but ");
  if (exceeds(threads, kernel.launch_bound_threads))
    return support::concat(prefix, "its launch bound allows ", *kernel.launch_bound_threads);
  if (exceeds(threads, description.max_block_size))
    return support::concat(prefix, "the device allows ", *description.max_block_size);
  if (!exceeds(threads, kernel.max_block_size)) return {};
  if (kernel.registers && kernel.max_block_size == description.register_block_size)
    return support::concat(prefix, *kernel.registers, " registers allow ", *kernel.max_block_size);
  return support::concat(prefix, "the kernel allows ", *kernel.max_block_size);
}

/// Returns the limit that a failed launch exceeds, such as "block of 512 threads, but 168 registers
/// allow 384", or an empty string if it exceeds no known limit.
inline std::string find_failure_cause(const capture::RawLaunch& launch,
                                      const KernelDescription& description) {
  auto cause = check_extents(launch.grid, description.max_grid, "grid", " blocks");
  if (cause.empty())
    cause = check_extents(launch.block, description.max_block, "block", " threads");
  if (cause.empty() && launch.block) cause = check_block_size(*volume(launch.block), description);
  if (cause.empty() && exceeds(launch.dynamic_shared_bytes, description.max_dynamic_shared_bytes)) {
    cause = support::concat(*launch.dynamic_shared_bytes,
                            " dynamic shared bytes, but the kernel allows ",
                            *description.max_dynamic_shared_bytes);
  }
  return cause;
}

}  // namespace assay::trace
