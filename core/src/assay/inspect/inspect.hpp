#pragma once

#include <assay/inspect/adapter.hpp>
#include <assay/inspect/dispatch.hpp>
#include <assay/inspect/results.hpp>

namespace assay {
namespace detail {

struct TeamSizes {
  int maximum = 0;
  int recommended = 0;
};

template <Pattern P, class Passed, class Closure, class Policy, class Functor, class MakeClosure>
Inspection inspect(const Policy& policy, const Functor& functor, const MakeClosure& make_closure,
                   int value_bytes, [[maybe_unused]] TeamSizes sizes) {
  Dispatch<P, Policy, Functor, Passed, Closure> dispatch{policy, functor, make_closure,
                                                         value_bytes};
  if constexpr (TeamPolicy<Policy>) {
    dispatch.team_size = policy.impl_auto_team_size() ? sizes.recommended : policy.team_size();
  }
  Inspection inspection{Adapter<typename Policy::execution_space>::kernels(dispatch)};
  if constexpr (TeamPolicy<Policy>) {
    for (auto& kernel : inspection.kernels) {
      kernel.max_team_size = sizes.maximum;
      kernel.recommended_team_size = sizes.recommended;
      kernel.max_team_scratch_level0_bytes = policy.scratch_size_max(0);
      kernel.max_team_scratch_level1_bytes = policy.scratch_size_max(1);
    }
  }
  return inspection;
}

template <class Policy, class Functor, class Reducer>
TeamSizes get_reduction_team_sizes([[maybe_unused]] const Policy& policy,
                                   [[maybe_unused]] const Functor& f,
                                   [[maybe_unused]] const Reducer& reducer) {
  [[maybe_unused]] const Kokkos::ParallelReduceTag tag;
  if constexpr (!TeamPolicy<Policy>) {
    return {};
  } else if constexpr (requires { policy.team_size_max_internal(f, reducer, tag); }) {
    return {policy.team_size_max_internal(f, reducer, tag),
            policy.team_size_recommended_internal(f, reducer, tag)};
  } else {
    return {policy.team_size_max(f, reducer, tag), policy.team_size_recommended(f, reducer, tag)};
  }
}

template <class Policy, class Functor, class Result>
Inspection inspect_reduce(const Policy& policy, const Functor& functor, Result& result) {
  namespace impl = Kokkos::Impl;
  using Return = impl::ParallelReduceReturnValue<void, Result, Functor>;
  constexpr bool has_reducer = Kokkos::is_reducer_v<Result>;
  using Analysis = impl::FunctorAnalysis<impl::FunctorPatternInterface::REDUCE, Policy,
                                         std::conditional_t<has_reducer, Result, Functor>,
                                         typename Return::value_type>;
  using Reducer = typename Analysis::Reducer;
  using Passed = impl::CombinedFunctorReducer<Functor, Reducer>;
  using Closure = impl::ParallelReduce<Passed, Policy, typename Policy::execution_space>;
  const Reducer reducer(std::get<has_reducer ? 0 : 1>(std::tie(result, functor)));
  const auto make_closure = [&]() -> Closure {
    return Closure(Passed(functor, reducer), policy, Return::return_value(result, functor));
  };
  return inspect<Pattern::reduce, Passed, Closure>(
      policy, functor, make_closure, reducer.value_size(),
      get_reduction_team_sizes(policy, functor, reducer));
}

template <class Total, class Closure, class Policy, class Functor, class MakeClosure>
Inspection inspect_scan(const Policy& policy, const Functor& functor,
                        const MakeClosure& make_closure) {
  namespace impl = Kokkos::Impl;
  using Analysis =
      impl::FunctorAnalysis<impl::FunctorPatternInterface::SCAN, Policy, Functor, Total>;
  using Passed = impl::CombinedFunctorReducer<Functor, typename Analysis::Reducer>;
  return inspect<Pattern::scan, Passed, Closure>(policy, functor, make_closure,
                                                 Analysis::value_size(functor), {});
}

template <class Policy>
concept RangePolicy = !TeamPolicy<Policy> && !MDRangePolicy<Policy>;

}  // namespace detail

/// The kernels of `Kokkos::parallel_for(policy, functor)`. The functor does not run.
template <class Policy, class Functor>
Inspection inspect_for(const Policy& policy, const Functor& functor) {
  using Closure = Kokkos::Impl::ParallelFor<Functor, Policy>;
  detail::TeamSizes sizes;
  if constexpr (detail::TeamPolicy<Policy>) {
    sizes = {policy.team_size_max(functor, Kokkos::ParallelForTag()),
             policy.team_size_recommended(functor, Kokkos::ParallelForTag())};
  }
  const auto make_closure = [&]() -> Closure { return Closure(functor, policy); };
  return detail::inspect<detail::Pattern::for_each, Functor, Closure>(policy, functor, make_closure,
                                                                      0, sizes);
}

/// The kernels of `Kokkos::parallel_reduce(policy, functor, results...)`. Each result is a scalar,
/// a View or a reducer, and is not written. With none, the functor's own value type is taken.
template <class Policy, class Functor, class... Results>
Inspection inspect_reduce(const Policy& policy, const Functor& functor, Results&&... results) {
  namespace impl = Kokkos::Impl;
  if constexpr (sizeof...(Results) == 0) {
    using Analysis =
        impl::FunctorAnalysis<impl::FunctorPatternInterface::REDUCE, Policy, Functor, void>;
    using Value = std::conditional_t<Analysis::StaticValueSize != 0, typename Analysis::value_type,
                                     typename Analysis::pointer_type>;
    Kokkos::View<Value, Kokkos::HostSpace, Kokkos::MemoryTraits<Kokkos::Unmanaged>> null_result;
    return detail::inspect_reduce(policy, functor, null_result);
  } else if constexpr (sizeof...(Results) == 1) {
    return detail::inspect_reduce(policy, functor,
                                  const_cast<std::remove_cvref_t<Results>&>(results)...);
  } else {
    using Host = Kokkos::DefaultHostExecutionSpace::memory_space;
    decltype(impl::make_combined_reducer_value<Host>(results...)) value{};
    auto reducer = impl::make_combined_reducer<Host>(value, results...);
    return detail::inspect_reduce(
        policy, impl::make_wrapped_combined_functor<Host>(functor, results...), reducer);
  }
}

/// The kernels of `Kokkos::parallel_scan(policy, functor)`. Kokkos dispatches scans only on ranges;
/// a scan inside a team is part of that team's kernel.
template <detail::RangePolicy Policy, class Functor>
Inspection inspect_scan(const Policy& policy, const Functor& functor) {
  using Closure = Kokkos::Impl::ParallelScan<Functor, Policy>;
  return detail::inspect_scan<void, Closure>(policy, functor,
                                             [&]() -> Closure { return Closure(functor, policy); });
}

/// The kernels of `Kokkos::parallel_scan(policy, functor, total)`, for a scalar or a View.
template <detail::RangePolicy Policy, class Functor, class Total>
Inspection inspect_scan(const Policy& policy, const Functor& functor, const Total& /*total*/) {
  using View =
      typename std::conditional_t<Kokkos::is_view_v<Total>, std::type_identity<Total>,
                                  std::type_identity<Kokkos::View<Total, Kokkos::HostSpace>>>::type;
  using Value = typename View::value_type;
  using Closure = Kokkos::Impl::ParallelScanWithTotal<Functor, Policy, Value>;
  return detail::inspect_scan<Value, Closure>(
      policy, functor, [&]() -> Closure { return Closure(functor, policy, View()); });
}

}  // namespace assay
