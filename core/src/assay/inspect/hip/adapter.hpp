#pragma once

#include <assay/inspect/hip/runtime.hpp>
#include <assay/inspect/host/adapter.hpp>

namespace assay {

template <>
struct Adapter<Kokkos::HIP> {
  static constexpr bool has_blocks = true;
  static constexpr Count warp_size = int{Kokkos::Impl::HIPTraits::WarpSize};

  /// Kokkos's block sizes for a kernel without and with private memory.
  static constexpr int maximum_block_size = Kokkos::Impl::HIPTraits::MaxThreadsPerBlock;
  static constexpr int conservative_block_size =
      Kokkos::Impl::HIPTraits::ConservativeThreadsPerBlock;

  static Device device(const Kokkos::HIP& space) {
    return detail::hip_runtime::describe_device(space.hip_device());
  }

  static Device first_device() { return detail::hip_runtime::describe_device(0); }

  static std::string take_error(const Kokkos::HIP& space) {
    return detail::hip_runtime::take_error(space.hip_device());
  }

  template <int Rank>
  KOKKOS_FUNCTION static Position position() {
    Position result{};
    KOKKOS_IF_ON_DEVICE((result = ASSAY_DETAIL_BUILT_IN_POSITION;))
    return result;
  }

  KOKKOS_FUNCTION static unsigned lane() {
    unsigned id = 0;
    KOKKOS_IF_ON_DEVICE((id = __lane_id();))
    return id;
  }

  template <class Policy, class Functor>
  static constexpr std::optional<LaunchMechanism> launch_mechanism() {
    return get_mechanism<Kokkos::Impl::ParallelFor<Functor, Policy>>();
  }

  template <class Dispatch>
  static std::vector<Kernel> kernels(const Dispatch& dispatch) {
    return describe_all(detail::get_drivers(dispatch), dispatch);
  }

 private:
  template <class Driver>
  static constexpr LaunchMechanism get_mechanism() {
    return detail::to_launch_mechanism(
        Kokkos::Impl::DeduceHIPLaunchMechanism<Driver>::launch_mechanism);
  }

  template <class... Driver, class Dispatch>
  static std::vector<Kernel> describe_all(detail::Drivers<Driver...>, const Dispatch& dispatch) {
    return {describe_selected<Driver, typename Dispatch::Policy::launch_bounds>(dispatch)...};
  }

  template <class Driver, class Bounds, class Dispatch>
  static Kernel describe_selected(const Dispatch& dispatch) {
    const int block = get_block_size<Driver>(dispatch);
#ifdef KOKKOS_ENABLE_HIP_MULTIPLE_KERNEL_INSTANTIATIONS
    // Kokkos then compiles an unbounded kernel for both block sizes, and picks one at launch.
    if constexpr (Kokkos::Impl::HIPParallelLaunch<Driver, Bounds>::default_launchbounds()) {
      return block <= conservative_block_size
                 ? describe<Driver, Kokkos::LaunchBounds<conservative_block_size, 1>>(dispatch,
                                                                                      block)
                 : describe<Driver, Kokkos::LaunchBounds<maximum_block_size, 1>>(dispatch, block);
    }
#endif
    return describe<Driver, Bounds>(dispatch, block);
  }

  template <class Driver, class Bounds, class Dispatch>
  static Kernel describe(const Dispatch& dispatch, int block) {
    using Launcher = Kokkos::Impl::HIPParallelLaunch<Driver, Bounds>;
    const int device = dispatch.policy.space().hip_device();
    auto kernel = detail::hip_runtime::describe_kernel(
        reinterpret_cast<const void*>(Launcher::get_kernel_func()), device,
        Launcher::get_scratch_size(device), block, detail::predict_shared_bytes(dispatch, block));
    kernel.launch_mechanism = get_mechanism<Driver>();
    return kernel;
  }

  template <class Driver, class Dispatch>
  static int get_block_size(const Dispatch& dispatch) {
    if constexpr (detail::is_range_for<Dispatch>) {
      using Bounds = typename Dispatch::Policy::launch_bounds;
      const auto& policy = dispatch.policy;
#if KOKKOS_VERSION < 40799
      return Kokkos::Impl::hip_get_preferred_blocksize<Driver, Bounds>(policy.space().hip_device());
#else
      std::size_t batch = 1;
      if constexpr (requires { typename Dispatch::Policy::static_batch_size; }) {
        batch = Dispatch::Policy::static_batch_size::batch_size;
      }
      return Kokkos::Impl::get_preferred_blocksize_for_range<Driver, Bounds>(
          policy.space().impl_internal_space_instance(),
          (policy.end() - policy.begin() + batch - 1) / batch);
#endif
    } else {
      return detail::predict_block_size(dispatch);
    }
  }
};

}  // namespace assay
