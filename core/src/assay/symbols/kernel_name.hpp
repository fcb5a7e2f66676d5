#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <assay/model/kernel.hpp>

namespace assay::symbols {

/// The properties of a kernel that its symbol encodes.
struct KernelIdentity {
  /// Pattern, functor, policy kind and work tag for a Kokkos kernel; else the demangled symbol.
  std::string name;
  /// Distinguishes the kernels that Kokkos compiles for one dispatch, such as `grid-stride`.
  std::string variant;
  /// Distinguishes dispatches of one name: signatures, reducer, index type and launch bounds. The
  /// variants of a dispatch share it. Empty unless this is a Kokkos kernel.
  std::string dispatch;
  Count launch_bound_threads;  ///< from Kokkos::LaunchBounds
  Count launch_bound_blocks;
};

/// Parses the symbol of a CUDA, HIP or SYCL kernel, or `_ZTS` and the typeid name of a driver.
KernelIdentity identify_kernel(std::string_view symbol);

/// Returns the readable name of a kernel symbol, such as `parallel_for Flux<double> [MDRange 3]`.
std::string get_kernel_name(std::string_view symbol);

/// Returns a kernel's `name` without its signature, template arguments and lambda numbers.
std::string get_name_stem(std::string_view name);

/// Returns how a Kokkos kernel receives its functor, or nullopt if `symbol` does not encode that.
std::optional<LaunchMechanism> get_launch_mechanism(std::string_view symbol);

}  // namespace assay::symbols
