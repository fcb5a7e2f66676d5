#pragma once

#include <assay/inspect/host/adapter.hpp>
#include <assay/inspect/sycl/runtime.hpp>

namespace assay {

template <>
struct Adapter<Kokkos::SYCL> {
  static constexpr bool has_blocks = true;
  static constexpr Count warp_size = std::nullopt;  // each kernel has a sub-group size of its own

  static Device device(const Kokkos::SYCL& space) {
    return detail::sycl_runtime::describe_device(space.sycl_queue());
  }

  static Device first_device() { return detail::sycl_runtime::describe_device(sycl::queue()); }

  static std::string take_error(const Kokkos::SYCL& space) {
    return detail::sycl_runtime::take_error(space.sycl_queue());
  }

  template <int Rank>
  static Position position() {
    Position result{{0, 0, 0}, {0, 0, 0}, {1, 1, 1}, {1, 1, 1}};
#ifdef __SYCL_DEVICE_ONLY__
    const auto item = sycl::ext::oneapi::this_work_item::get_nd_item<Rank>();
    for (int d = 0; d < Rank; ++d) {
      const int reversed = Rank - 1 - d;  // SYCL's last dimension is the fastest
      result.thread[d] = item.get_local_id(reversed);
      result.block[d] = item.get_group(reversed);
      result.block_extents[d] = item.get_local_range(reversed);
      result.grid_extents[d] = item.get_group_range(reversed);
    }
#endif
    return result;
  }

  static unsigned lane() {
#ifdef __SYCL_DEVICE_ONLY__
    return sycl::ext::oneapi::this_work_item::get_sub_group().get_local_linear_id();
#else
    return 0;
#endif
  }

  template <class Policy, class Functor>
  static constexpr std::optional<LaunchMechanism> launch_mechanism() {
    using Copied = Kokkos::Impl::SYCLFunctionWrapper<Functor, Storage, true>;
    return std::is_same_v<Wrapper<Functor>, Copied> ? LaunchMechanism::global_memory
                                                    : LaunchMechanism::argument;
  }

  template <class Dispatch>
  static std::vector<Kernel> kernels(const Dispatch& dispatch) {
    // Naming the function compiles its kernels, even if the program never dispatches them.
    [[maybe_unused]] static const auto execute = &Dispatch::Closure::execute;
    std::vector<Kernel> result;
    for (const auto& id : get_dispatch_kernel_ids(dispatch)) {
      auto [kernel, sub_group] =
          detail::sycl_runtime::describe_kernel(id, dispatch.policy.space().sycl_queue());
      kernel.preferred_block_size = get_block_size(dispatch, sub_group);
      kernel.launch_mechanism = launch_mechanism<void, typename Dispatch::Passed>();
      result.push_back(std::move(kernel));
    }
    return result;
  }

 private:
  using Storage = Kokkos::Impl::SYCLInternal::IndirectKernelMem;
  template <class Functor>
  using Wrapper = Kokkos::Impl::SYCLFunctionWrapper<Functor, Storage>;

  template <template <class, class> class Name, class Dispatch>
  static const std::vector<sycl::kernel_id>& get_named_kernel_id() {
    static const std::vector ids{sycl::get_kernel_id<
        Name<Wrapper<typename Dispatch::Functor>, typename Dispatch::Policy>>()};
    return ids;
  }

  // Only the range parallel_for names its kernels. The others are lambdas inside the driver class.
  template <class Dispatch>
  static const std::vector<sycl::kernel_id>& get_dispatch_kernel_ids(
      [[maybe_unused]] const Dispatch& dispatch) {
    if constexpr (detail::is_range_for<Dispatch>) {
#ifndef SYCL_EXT_ONEAPI_AUTO_LOCAL_RANGE
      if (dispatch.policy.chunk_size() <= 1) {
        return get_named_kernel_id<Kokkos::Impl::FunctorWrapperRangePolicyParallelFor, Dispatch>();
      }
#endif
      return get_named_kernel_id<Kokkos::Impl::FunctorWrapperRangePolicyParallelForCustom,
                                 Dispatch>();
    } else if constexpr (Dispatch::pattern == detail::Pattern::scan) {
      static const auto ids = detail::sycl_runtime::find_member_kernels(
          __builtin_sycl_unique_stable_name(typename Dispatch::Closure::Base));
      return ids;
    } else {
      static const auto ids = detail::sycl_runtime::find_member_kernels(
          __builtin_sycl_unique_stable_name(typename Dispatch::Closure));
      return ids;
    }
  }

  // Unknown where the driver chooses, or where Kokkos decides only in the middle of the launch.
  template <class Dispatch>
  static Count get_block_size(const Dispatch& dispatch, [[maybe_unused]] int sub_group_size) {
    const auto& policy = dispatch.policy;
    if constexpr (detail::TeamPolicy<typename Dispatch::Policy>) {
      return dispatch.team_size * std::min<int>(policy.impl_vector_length(), sub_group_size);
    } else if constexpr (detail::is_range_for<Dispatch>) {
      return policy.chunk_size() > 1 ? Count(policy.chunk_size()) : std::nullopt;
    } else if constexpr (Dispatch::pattern == detail::Pattern::for_each) {
      return policy.m_prod_tile_dims;
    } else {
      return std::nullopt;
    }
  }
};

}  // namespace assay
