#pragma once

#include <Kokkos_Core.hpp>
#include <optional>
#include <string>
#include <vector>

#include <assay/inspect/device.hpp>
#include <assay/inspect/dispatch.hpp>
#include <assay/inspect/position.hpp>
#include <assay/symbols/kernel_name.hpp>

namespace assay {

/// The interface to one Kokkos backend. The primary template covers the host backends, which have
/// neither blocks nor kernel metrics; each device backend specialises it.
template <class Space>
struct Adapter {
  static_assert(Kokkos::SpaceAccessibility<Space, Kokkos::HostSpace>::accessible,
                "Assay has no adapter for this device backend");

  static constexpr bool has_blocks = false;

  /// The warp size that Kokkos was built with, if it has one.
  static constexpr Count warp_size = std::nullopt;

  static Device device(const Space& /*space*/) { return get_host_device(); }

  /// Describes device 0. Kokkos need not be initialised.
  static Device first_device() { return get_host_device(); }

  /// Waits for the device, then returns and clears the vendor's error state. Empty if there is no
  /// error.
  static std::string take_error(const Space& /*space*/) { return {}; }

  /// The calling thread's ids, in a kernel whose native launch has `Rank` dimensions.
  template <int Rank>
  KOKKOS_FUNCTION static Position position() {
    return {};
  }

  /// The calling thread's hardware lane index in its warp.
  KOKKOS_FUNCTION static unsigned lane() { return 0; }

  /// How a range `parallel_for` would pass `Functor`. Compiles no kernel.
  template <class Policy, class Functor>
  static constexpr std::optional<LaunchMechanism> launch_mechanism() {
    return std::nullopt;
  }

  template <class Dispatch>
  static std::vector<Kernel> kernels(const Dispatch& /*dispatch*/) {
    static const Kernel kernel = [] {
      const auto symbol = detail::get_type_symbol<typename Dispatch::Closure>();
      return Kernel{.symbol = symbol,
                    .name = symbols::get_kernel_name(symbol),
                    .target = get_host_device().architecture};
    }();
    return {kernel};
  }
};

}  // namespace assay
