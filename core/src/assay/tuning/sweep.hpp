#pragma once

#include <assay/inspect/inspect.hpp>
#include <assay/inspect/observe.hpp>
#include <assay/tuning/build_policy.hpp>

namespace assay {
namespace tuning {

/// A policy and a functor. Each policy type that `visit_policy` can give costs one kernel.
template <class Policy, class Functor, bool Occupancy, class... Bounds>
class KokkosTarget final : public TuningTarget {
 public:
  KokkosTarget(const Policy& policy, const Functor& functor)
      : m_policy(policy), m_functor(functor), m_problem(make_problem(policy, functor)) {
    m_problem.has_occupancy = Occupancy;
    m_problem.other_bounds = std::vector<Candidate::Bounds>{get_bounds<Bounds>()...};
  }

  const Problem& get_problem() const override { return m_problem; }

  Kernel describe(const Candidate& candidate) override {
    auto queried = candidate;
    if (m_problem.kind == PolicyKind::team) queried.shape[0] = 1;
    Kernel kernel;
    // Of Kokkos 5.2's two MDRange kernels, the first is for a grid within the device's limits.
    visit(queried,
          [&](const auto& policy) { kernel = inspect_for(policy, m_functor).kernels.at(0); });
    return kernel;
  }

  std::function<void()> dispatch(const Candidate& candidate) override {
    std::function<void()> result;
    visit(candidate, [&](const auto& policy) { result = bind_dispatch(policy); });
    return result;
  }

  void wait() override { m_policy.space().fence(m_label); }

  std::string take_error() override {
    Kokkos::fence(m_label);
    return Adapter<typename Policy::execution_space>::take_error(m_policy.space());
  }

  Observation observe(Action code) override { return detail::observe(code); }

 private:
  template <class Visitor>
  void visit(const Candidate& candidate, const Visitor& visitor) const {
    visit_policy<Occupancy, Bounds...>(m_policy, m_problem, candidate, visitor);
  }

  template <class New>
  std::function<void()> bind_dispatch(const New& policy) const {
    return [this, policy] { Kokkos::parallel_for(m_label, policy, m_functor); };
  }

  std::string m_label = "assay::sweep";
  Policy m_policy;
  Functor m_functor;
  Problem m_problem;
};

/// Of Kokkos's backends, only CUDA supports a desired occupancy.
template <class Policy, class Functor, class... Bounds>
using TargetFor =
    KokkosTarget<Policy, Functor, is_cuda<typename Policy::execution_space>, Bounds...>;

}  // namespace tuning

/// Runs `Kokkos::parallel_for` many times, with variations of `policy`, and advises the fastest.
/// `Bounds` are the Kokkos::LaunchBounds to try beside the policy's own; each compiles the kernels
/// once more. Throws Error if the policy has no work, or the device has a pending error.
template <class... Bounds, class Policy, class Functor>
Advice sweep(const Policy& policy, const Functor& functor, const SweepOptions& options = {}) {
  static_assert(Kokkos::is_execution_policy_v<Policy>,
                "sweep needs a RangePolicy, an MDRangePolicy or a TeamPolicy");
  static_assert((tuning::is_same_trait<Bounds, Kokkos::LaunchBounds<>> && ...),
                "sweep's template arguments must be Kokkos::LaunchBounds");
  tuning::TargetFor<Policy, Functor, Bounds...> target(policy, functor);
  return tuning::search(target, options);
}

}  // namespace assay
