#pragma once

#include <span>
#include <string_view>
#include <vector>

#include <assay/model/kernel.hpp>

namespace assay::model {

/// The `target` of a placeholder row that may contain code for any device.
inline constexpr std::string_view unknown_target = "unknown";

/// The hardware that a target names, without its features: `sm_90` for `sm_90a`, and `gfx90a` for
/// `gfx90a:xnack-`.
std::string_view get_base_target(std::string_view target);

/// Whether a pattern (see matches_pattern) matches the target or its base.
bool matches_target(std::string_view pattern, std::string_view target);

/// Whether a device that `pattern` names could run code built for `target`. Beyond matches_target,
/// this covers PTX and LTO code of the same or an older architecture, cubins of an older minor
/// version, AMD's generic targets, SPIR-V, and targets that name no device.
bool may_run_on_target(std::string_view pattern, std::string_view target);

/// The rows that a device named by `pattern` may run although their target does not match it:
/// - each row with no machine code (PTX, SPIR-V, a placeholder) that may_run_on_target;
/// - for a symbol with no matching machine code, its newest compatible machine code, or else a row
///   of kind `ptx` if the driver can JIT-compile the PTX that Kernel::ptx_architecture records.
/// With the rows that satisfy matches_target, these are all the kernels of that device.
std::vector<Kernel> find_fallback_kernels(std::string_view pattern,
                                          std::span<const Kernel> kernels);

}  // namespace assay::model
