#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace assay {

/// An integer metric. Empty means unknown, which is distinct from zero.
using Count = std::optional<std::int64_t>;

/// How Kokkos passes a functor to its kernel.
enum class LaunchMechanism { argument, constant_memory, global_memory };

std::string_view to_string(LaunchMechanism mechanism);

/// The form of a kernel in a binary. Only machine code has final metrics: `relocatable` is machine
/// code whose callees the device linker has yet to add. `unread` is an input that may contain
/// device code and that no reader could list.
enum class CodeKind { machine, relocatable, ptx, spirv, bitcode, unread };

/// The resource that limits the resident blocks. `threads` means that all thread slots are in use.
enum class OccupancyLimit { threads, registers, shared_memory, blocks, barriers };

/// The most expensive implementation among a kernel's atomic operations, in order of cost.
enum class Atomics { none, native, cas_loop, lock };

/// The names of an enumeration's values in reports and budgets, indexed by value.
std::span<const std::string_view> get_value_names(LaunchMechanism);
std::span<const std::string_view> get_value_names(CodeKind);
std::span<const std::string_view> get_value_names(OccupancyLimit);
std::span<const std::string_view> get_value_names(Atomics);

/// The resources of one kernel on one target, and its launch configuration in Kokkos.
struct Kernel {
  std::string symbol;  ///< mangled
  std::string name;    ///< short and stable, such as `parallel_for Flux<double> [MDRange 3]`
  std::string target;  ///< the vendor's name, such as `sm_90a` or `gfx942`

  Count registers;      ///< per thread
  Count private_bytes;  ///< per thread: local arrays, stack and spills
  Count static_shared_bytes;
  std::optional<bool> spills;
  Count max_block_size;
  Count preferred_block_size;  ///< the block size that Kokkos launches with
  std::optional<LaunchMechanism> launch_mechanism;
  std::optional<double> occupancy;  ///< resident threads over the hardware maximum, from 0 to 1

  // Only for a TeamPolicy.
  Count max_team_size;
  Count recommended_team_size;
  Count max_team_scratch_level0_bytes;
  Count max_team_scratch_level1_bytes;

  // Only from a binary.
  std::string variant;  ///< distinguishes the kernels of one dispatch, such as `grid-stride`
  std::string file;     ///< the first input that contains it
  Count copies;         ///< the number of occurrences with identical metrics
  std::optional<CodeKind> code;
  Count code_bytes;
  Count argument_bytes;
  Count launch_bound_threads;
  Count launch_bound_blocks;
  Count warp_size;
  Count scalar_registers;          ///< AMD
  Count reserved_shared_bytes;     ///< NVIDIA: the system's part of the kernel's shared section
  Count barriers;                  ///< NVIDIA
  Count spill_instructions;        ///< NVIDIA: stores and reloads
  Count spilled_registers;         ///< AMD
  Count spilled_scalar_registers;  ///< AMD: these go to vector registers, not to memory
  Count spill_bytes;               ///< Intel: per thread, part of private_bytes
  Count occupancy_block_size;      ///< the block size at which `occupancy` is computed
  Count resident_blocks;
  std::optional<OccupancyLimit> occupancy_limit;
  std::optional<Atomics> atomics;
  Count ptx_architecture;  ///< NVIDIA: 80 if the oldest portable PTX in its fatbin is compute_80

  std::string configuration;  ///< in a report that merges several configurations

  /// Whether this row represents an unknown set of kernels, so that `name` is not a kernel name.
  bool is_placeholder() const { return code == CodeKind::bitcode || code == CodeKind::unread; }

  /// False if a later step of the build or the driver can still change the metrics.
  bool is_final() const { return code.value_or(CodeKind::machine) == CodeKind::machine; }

  bool operator==(const Kernel&) const = default;
};

}  // namespace assay
