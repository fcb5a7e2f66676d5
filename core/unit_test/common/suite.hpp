#pragma once

// Definitions for every source of the suite. Sources are compiled once per backend, so all
// backend-dependent definitions have internal linkage.

#include <algorithm>
#include <cstdint>
#include <vector>

#include <assay/inspect/adapter.hpp>
#include <assay/probes/buffer.hpp>
#include <assay/probes/visits.hpp>
#include <assay/testing/test.hpp>

using namespace assay;
using namespace assay::harness;
using probes::Visits;
using std::int64_t;

namespace {

using Space = TEST_EXECSPACE;
using Backend = Adapter<Space>;
using Member = Kokkos::TeamPolicy<Space>::member_type;

template <class T>
using Buffer = probes::Buffer<T, Space>;
template <class... Traits>
using Range = Kokkos::RangePolicy<Space, Traits...>;
template <class... Traits>
using Teams = Kokkos::TeamPolicy<Space, Traits...>;
template <int Rank, Kokkos::Iterate Order, class... Traits>
using MDRange = Kokkos::MDRangePolicy<Space, Kokkos::Rank<Rank, Order, Order>, Traits...>;

#ifdef KOKKOS_ENABLE_SYCL
[[maybe_unused]] constexpr bool is_cuda_or_hip = false;
#else
[[maybe_unused]] constexpr bool is_cuda_or_hip = Backend::has_blocks;
#endif

[[maybe_unused]] constexpr auto left = Kokkos::Iterate::Left;
[[maybe_unused]] constexpr auto right = Kokkos::Iterate::Right;
[[maybe_unused]] constexpr auto default_order = Kokkos::Iterate::Default;

[[maybe_unused]] inline const Device& device() {
  static const Device instance = Backend::device(Space());
  return instance;
}

/// Returns the sorted, distinct values of `always`, and in the full tier also of `in_full_tier`.
template <class T = int64_t>
std::vector<T> sweep_of(std::vector<T> always, const std::vector<T>& in_full_tier = {}) {
  if (full_tier()) always.insert(always.end(), in_full_tier.begin(), in_full_tier.end());
  std::sort(always.begin(), always.end());
  always.erase(std::unique(always.begin(), always.end()), always.end());
  return always;
}

/// Proves that each of `size` indices ran exactly once, and no other.
class VisitLog {
 public:
  explicit VisitLog(int64_t size) : m_size(size), m_counts(size + 1) {}

  [[maybe_unused]] Visits visits() const { return {m_counts.data(), m_size}; }

  [[maybe_unused]] void expect_each_once(const std::string& label = "visits",
                                         SourceLocation location = SourceLocation()) const {
    auto counts = m_counts.to_host();
    expect_value(label + " outside the range", 0, counts.back(), location);
    counts.pop_back();
    if (m_size > 0) expect_each(label, [](std::size_t) { return 1; }, counts, location);
  }

 private:
  int64_t m_size;
  Buffer<int> m_counts;
};

/// Returns an instance for a team launch that may be rejected. On CUDA and HIP each rejection leaks
/// a slot of the instance's team scratch pool (see team_launch_after_refusals), which would hang
/// later launches on the default instance.
template <class ExecutionSpace = Space>
Space create_disposable_instance() {
  if constexpr (is_cuda_or_hip)
    return Kokkos::Experimental::partition_space(ExecutionSpace(), 1)[0];
  return Space();
}

/// A work tag. Kokkos has separate code for functors that take one.
struct Tag {};

/// Accepts only calls with the tag, and forwards them without it.
template <class Functor>
struct WithTag {
  using value_type = int64_t;
  Functor functor;

  template <class... Arguments>
  KOKKOS_FUNCTION void operator()(Tag, Arguments&&... arguments) const {
    functor(arguments...);
  }
};

/// Returns `functor`, wrapped in WithTag if `Policy` has a work tag.
template <class Policy, class Functor>
auto adapt_to_work_tag(const Functor& functor) {
  if constexpr (std::is_void_v<typename Policy::work_tag>) {
    return functor;
  } else {
    return WithTag<Functor>{functor};
  }
}

struct EmptyTeamFunctor {
  KOKKOS_FUNCTION void operator()(const Member& /*team*/) const {}
};

/// Returns a team size that is valid for every kernel of the suite with low resource use.
template <class Policy = Teams<>>
int get_safe_team_size([[maybe_unused]] const Space& instance = Space()) {
  if constexpr (Backend::has_blocks) {
    return 64;
  } else {
    return Policy(instance, 1, 1).team_size_max(EmptyTeamFunctor(), Kokkos::ParallelForTag());
  }
}

}  // namespace

/// Skips the case or point on a backend without thread blocks.
#define SKIP_WITHOUT_BLOCKS()                                        \
  if (!Backend::has_blocks)                                          \
  GTEST_SKIP() << "a host backend has no blocks and no metrics per " \
                  "kernel"
