#pragma once

#include <assay/support/error.hpp>
#include <assay/tuning/read_policy.hpp>

/// Builds the Kokkos policy of a Candidate. The policy's type depends on the candidate's traits.
namespace assay::tuning {

template <class A, class B>
inline constexpr bool is_same_trait = false;
template <unsigned N, Kokkos::Iterate A, Kokkos::Iterate B, Kokkos::Iterate C, Kokkos::Iterate D>
inline constexpr bool is_same_trait<Kokkos::Rank<N, A, B>, Kokkos::Rank<N, C, D>> = true;
template <unsigned A, unsigned B, unsigned C, unsigned D>
inline constexpr bool is_same_trait<Kokkos::LaunchBounds<A, B>, Kokkos::LaunchBounds<C, D>> = true;

/// The policy type with `New` in place of its trait of that kind, or else after its traits.
template <class Policy, class New>
struct WithTrait;
template <template <class...> class Kind, class... Traits, class New>
struct WithTrait<Kind<Traits...>, New> {
  using type =
      std::conditional_t<(is_same_trait<Traits, New> || ...),
                         Kind<std::conditional_t<is_same_trait<Traits, New>, New, Traits>...>,
                         Kind<Traits..., New>>;
};

template <class Policy>
struct WithOtherOrder {
  static constexpr auto other = Policy::inner_direction == Kokkos::Iterate::Left
                                    ? Kokkos::Iterate::Right
                                    : Kokkos::Iterate::Left;
  using type = typename WithTrait<Policy, Kokkos::Rank<Policy::rank, other, other>>::type;
};

/// A policy of type `New` with this shape, and the instance, range and requests of `given`.
template <class New, class Policy>
New rebuild_policy(const Policy& given, [[maybe_unused]] const Problem& problem,
                   const std::vector<std::int64_t>& shape) {
  if constexpr (detail::MDRangePolicy<Policy>) {
    typename New::tile_type tile{};
    for (int index = 0; index < Policy::rank; ++index) tile[index] = shape[index];
    return New(given.space(), given.m_lower, given.m_upper, tile);
  } else if constexpr (detail::TeamPolicy<Policy>) {
    New policy(given.space(), given.league_size(), int(shape[0]), int(shape[1]));
    for (int level = 0; level < 2; ++level) {
      policy.set_scratch_size(level, Kokkos::PerTeam(problem.team_scratch[level].per_team),
                              Kokkos::PerThread(problem.team_scratch[level].per_thread));
    }
    if (problem.team_chunk_size > 0) policy.set_chunk_size(int(problem.team_chunk_size));
    return policy;
  } else {
    return New(given.space(), given.begin(), given.end(), Kokkos::ChunkSize(int(shape[0])));
  }
}

/// Chooses one trait after the other, and calls `visitor` with the policy.
template <bool Occupancy, class Policy, class Visitor>
struct PolicyBuilder {
  const Policy& given;
  const Problem& problem;
  const Candidate& candidate;
  const Visitor& visitor;

  /// A `void` ends the list.
  template <class First, class... Rest>
  void select_bounds() const {
    if constexpr (std::is_void_v<First>) {
      if (candidate.bounds != problem.given.bounds)
        throw Error("sweep: no kernel has these launch bounds");
      select_order<Policy>();
    } else if (candidate.bounds == get_bounds<First>() &&
               candidate.bounds != problem.given.bounds) {
      select_order<typename WithTrait<Policy, First>::type>();
    } else {
      select_bounds<Rest...>();
    }
  }

  template <class New>
  void select_order() const {
    if constexpr (detail::MDRangePolicy<Policy>) {
      if (candidate.order != problem.given.order) {
        return select_occupancy<typename WithOtherOrder<New>::type>();
      }
    }
    select_occupancy<New>();
  }

  template <class New>
  void select_occupancy() const {
    const auto policy = rebuild_policy<New>(given, problem, candidate.shape);
    if constexpr (Occupancy || Policy::experimental_contains_desired_occupancy) {
      if (candidate.desired_occupancy >= 0) {
        const Kokkos::Experimental::DesiredOccupancy occupancy(candidate.desired_occupancy);
        return visitor(Kokkos::Experimental::prefer(policy, occupancy));
      }
    }
    visitor(policy);
  }
};

/// Calls `visitor` with the candidate's policy. It is instantiated for each order, for each of
/// `Bounds` and the given ones, and if `Occupancy` is set, with a desired occupancy and without.
template <bool Occupancy, class... Bounds, class Policy, class Visitor>
void visit_policy(const Policy& given, const Problem& problem, const Candidate& candidate,
                  const Visitor& visitor) {
  if (candidate == problem.given) return visitor(given);
  const PolicyBuilder<Occupancy, Policy, Visitor> builder{given, problem, candidate, visitor};
  builder.template select_bounds<Bounds..., void>();
}

}  // namespace assay::tuning
