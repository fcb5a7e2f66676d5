#pragma once

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <functional>
#include <string>
#include <typeinfo>

#include <assay/model/kernel.hpp>

// Kokkos 5.2 defines this driver. Declaring it lets the adapters ask whether it exists.
namespace Kokkos::Impl {
template <typename Functor, bool UseStride, typename... Traits>
class ParallelForMDRange;
}  // namespace Kokkos::Impl

namespace assay::detail {

enum class Pattern { for_each, reduce, scan };

template <class Policy>
concept TeamPolicy = requires(const Policy& policy) { policy.league_size(); };

template <class Policy>
concept MDRangePolicy = requires(const Policy& policy) { policy.m_prod_tile_dims; };

/// A dispatch that is described but never executed: the argument of `Adapter::kernels`.
template <Pattern P, class PolicyType, class FunctorType, class PassedType, class ClosureType>
struct Dispatch {
  static constexpr Pattern pattern = P;
  using Policy = PolicyType;
  using Functor = FunctorType;
  using Passed = PassedType;    ///< the functor together with its reducer, if it has one
  using Closure = ClosureType;  ///< Kokkos's driver class

  const Policy& policy;
  const Functor& functor;
  /// Never call it for a TeamPolicy: that constructor acquires team scratch that only a launch
  /// frees.
  std::function<Closure()> make_closure;
  int value_bytes = 0;  ///< of the reduced or scanned value
  int team_size = 0;    ///< with AUTO resolved
};

template <class D>
constexpr bool is_range_for = D::pattern == Pattern::for_each && !TeamPolicy<typename D::Policy> &&
                              !MDRangePolicy<typename D::Policy>;

template <class Closure>
std::string get_type_symbol() {
  return std::string("_ZTS") + typeid(Closure).name();
}

template <class... Driver>
struct Drivers {};

/// The drivers that CUDA or HIP may launch for a dispatch.
template <Pattern P, class Policy, class Functor, class Passed, class Closure>
auto get_drivers(const Dispatch<P, Policy, Functor, Passed, Closure>& /*dispatch*/) {
  using Kokkos::Impl::ParallelForMDRange;
  if constexpr (P == Pattern::for_each &&
                requires { typename ParallelForMDRange<Functor, false, Policy>::functor_type; }) {
    return Drivers<ParallelForMDRange<Functor, false, Policy>,
                   ParallelForMDRange<Functor, true, Policy>>();
  } else {
    return Drivers<Closure>();
  }
}

/// The block size of any CUDA or HIP dispatch but a range `parallel_for`.
template <class D>
int predict_block_size(const D& dispatch) {
  const auto& policy = dispatch.policy;
  if constexpr (TeamPolicy<typename D::Policy>) {
    return dispatch.team_size * policy.impl_vector_length();
  } else if constexpr (D::pattern == Pattern::for_each) {
    return policy.m_prod_tile_dims;
  } else if constexpr (MDRangePolicy<typename D::Policy>) {
    // A reduction's block is a power of two that holds a tile.
    return std::max<unsigned>(dispatch.make_closure().local_block_size(dispatch.functor),
                              Kokkos::bit_ceil<unsigned>(policy.m_prod_tile_dims));
  } else {
    return dispatch.make_closure().local_block_size(dispatch.functor);
  }
}

/// The dynamic shared memory of a CUDA or HIP launch, which Kokkos has no query for.
template <class D>
std::size_t predict_shared_bytes(const D& dispatch, std::size_t block_size) {
  std::size_t value_bytes = dispatch.value_bytes;
  if constexpr (requires { requires bool(D::Closure::UseShflReduction); }) value_bytes = 0;
  if constexpr (TeamPolicy<typename D::Policy>) {
    using Functor = typename D::Functor;
    const int team = dispatch.team_size;
    return (team + 2) * (sizeof(double) + value_bytes) + dispatch.policy.scratch_size(0, team) +
           Kokkos::Impl::FunctorTeamShmemSize<Functor>::value(dispatch.functor, team);
  } else {
    return (block_size + 2) * value_bytes;
  }
}

/// Translates CUDA's or HIP's own enumeration.
template <class Native>
constexpr LaunchMechanism to_launch_mechanism(Native native) {
  if (native == Native::LocalMemory) return LaunchMechanism::argument;
  return native == Native::ConstantMemory ? LaunchMechanism::constant_memory
                                          : LaunchMechanism::global_memory;
}

}  // namespace assay::detail
