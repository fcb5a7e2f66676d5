#pragma once

#include <assay/inspect/cuda/runtime.hpp>
#include <assay/inspect/host/adapter.hpp>

namespace assay {

template <>
struct Adapter<Kokkos::Cuda> {
  static constexpr bool has_blocks = true;
  static constexpr Count warp_size = int{Kokkos::Impl::CudaTraits::WarpSize};

  static Device device(const Kokkos::Cuda& space) {
    return detail::cuda_runtime::describe_device(space.cuda_device());
  }

  static Device first_device() { return detail::cuda_runtime::describe_device(0); }

  static std::string take_error(const Kokkos::Cuda& space) {
    return detail::cuda_runtime::take_error(space.cuda_device());
  }

  template <int Rank>
  KOKKOS_FUNCTION static Position position() {
    Position result{};
    KOKKOS_IF_ON_DEVICE((result = ASSAY_DETAIL_BUILT_IN_POSITION;))
    return result;
  }

  KOKKOS_FUNCTION static unsigned lane() {
    unsigned id = 0;
    KOKKOS_IF_ON_DEVICE((asm("mov.u32 %0, %%laneid;" : "=r"(id));))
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
        Kokkos::Impl::DeduceCudaLaunchMechanism<Driver>::launch_mechanism);
  }

  template <class... Driver, class Dispatch>
  static std::vector<Kernel> describe_all(detail::Drivers<Driver...>, const Dispatch& dispatch) {
    return {describe<Driver, typename Dispatch::Policy::launch_bounds>(dispatch)...};
  }

  template <class Driver, class Bounds, class Dispatch>
  static Kernel describe(const Dispatch& dispatch) {
    using Launcher = Kokkos::Impl::CudaParallelLaunch<Driver, Bounds>;
    const int block = get_block_size<Launcher>(dispatch);
    auto kernel = detail::cuda_runtime::describe_kernel(
        reinterpret_cast<const void*>(Launcher::get_kernel_func()),
        dispatch.policy.space().cuda_device(), detail::get_type_symbol<Driver>, block,
        detail::predict_shared_bytes(dispatch, block));
    kernel.launch_mechanism = get_mechanism<Driver>();
    return kernel;
  }

  template <class Launcher, class Dispatch>
  static int get_block_size(const Dispatch& dispatch) {
    if constexpr (detail::is_range_for<Dispatch>) {
      const auto* instance = dispatch.policy.space().impl_internal_space_instance();
      cudaFuncAttributes attributes{};
      if constexpr (requires { Launcher::get_cuda_func_attributes(instance); }) {
        attributes = Launcher::get_cuda_func_attributes(instance);
      } else {  // Kokkos 4.6
        attributes = Launcher::get_cuda_func_attributes(instance->m_cudaDev);
      }
      return Kokkos::Impl::cuda_get_opt_block_size<typename Dispatch::Functor,
                                                   typename Dispatch::Policy::launch_bounds>(
          instance, attributes, dispatch.functor, 1, 0, 0);
    } else {
      return detail::predict_block_size(dispatch);
    }
  }
};

}  // namespace assay
