#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <assay/inspect/device.hpp>
#include <assay/inspect/observe.hpp>
#include <assay/tuning/advice.hpp>

/// The search behind `sweep`. It accesses the policy and the functor only through TuningTarget.
namespace assay::tuning {

enum class PolicyKind { range, mdrange, team };

/// A request for one level of team scratch, in bytes.
struct TeamScratch {
  std::int64_t per_team = 0;
  std::int64_t per_thread = 0;

  std::int64_t bytes(std::int64_t team_size) const { return per_team + team_size * per_thread; }
};

/// A policy, and the limits of its device and its Kokkos.
struct Problem {
  PolicyKind kind = PolicyKind::range;
  Candidate given;
  std::string type_symbol;           ///< of the policy
  bool has_custom_instance = false;  ///< whether it names another instance than the default one
  std::vector<std::int64_t> lower, upper;  ///< of each index, or of the league
  std::int64_t max_index = INT64_MAX;      ///< of the policy's index type

  Device device;
  bool has_blocks = false;
  int kokkos_version = 0;  ///< as KOKKOS_VERSION

  /// For each entry of a candidate's shape, the largest value to try; 0 keeps the given one.
  std::vector<std::int64_t> max_shape;
  std::int64_t max_volume = INT64_MAX;  ///< the largest product of the entries
  std::vector<Candidate::Bounds> other_bounds;
  bool has_occupancy = false;  ///< whether the backend supports a desired occupancy

  std::int64_t default_chunk_size = 0;  ///< of a range
  std::int64_t team_chunk_size = 0;     ///< 0 unless the policy sets it
  std::array<TeamScratch, 2> team_scratch;
  std::array<bool, 2> is_auto{};  ///< the team size and the vector length
  /// Level-1 team scratch is held for this many threads; 0 if it is for the whole league.
  std::int64_t resident_threads = 0;

  std::int64_t get_extent(std::size_t index) const { return upper[index] - lower[index]; }
};

/// A policy and a functor with their types erased, so that the search compiles without Kokkos.
class TuningTarget {
 public:
  virtual ~TuningTarget() = default;

  virtual const Problem& get_problem() const = 0;

  /// The kernel that the candidate would launch. A team's is described at team size 1, because
  /// Kokkos aborts or throws when a policy is built with too large a team.
  virtual Kernel describe(const Candidate& candidate) = 0;

  /// Builds the policy of `candidate`, and returns a function that dispatches the functor with it.
  virtual std::function<void()> dispatch(const Candidate& candidate) = 0;

  /// Waits for the policy's instance.
  virtual void wait() = 0;

  /// Waits for all kernels, then returns and clears the vendor's error state.
  virtual std::string take_error() = 0;

  virtual Observation observe(Action code) = 0;

  /// The time of a monotonic clock, in seconds.
  virtual double get_seconds() {
    const auto time = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration<double>(time).count();
  }
};

/// Searches for the fastest policy of `target`. Throws Error if the policy has no work, or the
/// device has a pending error.
Advice search(TuningTarget& target, const SweepOptions& options);

/// The policy of a candidate as a C++ expression. A custom execution space instance is called
/// `space`.
std::string format_policy(const Problem& problem, const Candidate& candidate);

}  // namespace assay::tuning
