#pragma once

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include <assay/support/error.hpp>
#include <assay/tuning/tuning_target.hpp>

namespace assay::tuning {

using Order = Candidate::Order;
using Shape = std::vector<std::int64_t>;

inline Problem make_gpu_problem(PolicyKind kind, const Candidate& given, const Shape& extents) {
  Problem problem;
  problem.kind = kind;
  problem.given = given;
  problem.lower = Shape(extents.size());
  problem.upper = problem.max_shape = extents;
  problem.has_blocks = problem.has_occupancy = true;
  problem.kokkos_version = 40701;
  problem.max_volume = 512;
  return problem;
}

/// With the default tile of Kokkos 4.7.
inline Problem make_box_problem(const Shape& extents, int kokkos_version = 40701) {
  Candidate given{Order::left, Shape(extents.size(), 2)};
  given.shape[0] = 16;
  auto problem = make_gpu_problem(PolicyKind::mdrange, given, extents);
  problem.kokkos_version = kokkos_version;
  return problem;
}

inline Problem make_team_problem() {
  auto problem = make_gpu_problem(PolicyKind::team, {Order::none, {128, 1}}, {10000});
  problem.max_shape = {1024, 32};
  problem.max_volume = 1024;
  problem.resident_threads = 132 * 2048;
  return problem;
}

inline std::int64_t count_threads(const Candidate& candidate) {
  std::int64_t threads = 1;
  for (const auto size : candidate.shape) threads *= size;
  return threads;
}

/// A simulated device with its own clock, on which a launch takes `cost(candidate)` seconds.
struct ModelGpu : TuningTarget {
  template <class Value>
  using PerCandidate = std::function<Value(const Candidate&)>;
  enum class Fault { none, refused, thrown, absent, late_error, wrong_result };

  Problem properties;
  PerCandidate<double> cost = [](const Candidate&) { return 1.0; };
  PerCandidate<Fault> fault = [](const Candidate&) { return Fault::none; };
  std::function<void(const Candidate&, Kernel&)> compile = [](const Candidate&, Kernel&) {};
  double noise = 0;  ///< each run takes up to this share longer
  std::mt19937 random{1};
  bool is_observable = true;

  std::vector<Candidate> launched;
  double clock = 0;
  bool is_result_correct = false;
  std::string error;
  Observation observation;

  explicit ModelGpu(Problem problem) : properties(std::move(problem)) {}

  SweepOptions make_options(bool exhaustive = false) {
    SweepOptions result;
    result.reset = [this] { is_result_correct = false; };
    result.check = [this] { return is_result_correct; };
    result.exhaustive = exhaustive;
    return result;
  }

  const Problem& get_problem() const override { return properties; }
  void wait() override {}
  double get_seconds() override { return clock; }
  std::string take_error() override { return std::exchange(error, ""); }

  Kernel describe(const Candidate& candidate) override {
    Kernel kernel;
    kernel.spills = false;
    kernel.private_bytes = 0;
    kernel.max_block_size = 1024;
    kernel.preferred_block_size = count_threads(candidate);
    if (properties.kind == PolicyKind::team) {
      kernel.preferred_block_size = candidate.shape[1];
      kernel.max_team_size = 1024 / candidate.shape[1];
      kernel.max_team_scratch_level0_bytes = 40000;
      kernel.max_team_scratch_level1_bytes = 20 << 20;
    }
    compile(candidate, kernel);
    return kernel;
  }

  Observation observe(Action code) override {
    if (!is_observable) throw Error("a profiler is running");
    observation = {};
    code();
    return observation;
  }

  std::function<void()> dispatch(const Candidate& candidate) override {
    return [this, candidate] { launch(candidate); };
  }

  /// The indices from the fastest thread to the slowest. Valid for ranks 2 and 3.
  std::vector<std::size_t> get_thread_order(const Candidate& candidate) const {
    const bool reversed = properties.kokkos_version >= 50100 && candidate.order == Order::right;
    std::vector<std::size_t> indices(candidate.shape.size());
    for (std::size_t i = 0; i < indices.size(); ++i)
      indices[i] = reversed ? indices.size() - 1 - i : i;
    return indices;
  }

  /// The cost of a stencil on doubles. It rises with the 32-byte sectors that a warp accesses, the
  /// tile's halo, the threads past the end of the range, and very small or large blocks.
  double compute_stencil_cost(const Candidate& candidate, std::size_t contiguous) const {
    double lanes = 32, run = 1, halo = 1, padding = 1;
    for (const auto index : get_thread_order(candidate)) {
      const double side = candidate.shape[index], extent = properties.get_extent(index);
      if (index == contiguous) run = std::min(side, lanes);
      lanes = std::max(lanes / side, 1.0);
      halo += (index == contiguous ? 4 : 0.25) / side;
      padding *= std::ceil(extent / side) * side / extent;
    }
    const double threads = count_threads(candidate);
    const double resident =
        candidate.desired_occupancy < 0 ? 1 : candidate.desired_occupancy / 100.0;
    return (std::max(4 / run, 1.0) + 0.5 / run) * halo * std::sqrt(padding / resident) *
           (std::max(128 / threads, 1.0) + threads / 4096);
  }

 private:
  void launch(const Candidate& candidate) {
    launched.push_back(candidate);
    const auto injected_fault = fault(candidate);
    if (injected_fault == Fault::thrown) throw std::runtime_error("requested too large team size");
    const bool runs = injected_fault != Fault::refused && injected_fault != Fault::absent;
    clock += runs ? cost(candidate) * (1 + noise * (random() / 0x1p32)) : 1e-6;
    is_result_correct = runs && injected_fault != Fault::wrong_result;
    if (injected_fault == Fault::late_error || (injected_fault == Fault::refused && !is_observable))
      error = "an error";
    if (injected_fault == Fault::absent) return;
    Launch record;
    record.succeeded = runs;
    record.error = runs ? "" : "out of resources";
    record.block = Extents{1, 1, 1};
    const auto indices = get_thread_order(candidate);
    for (std::size_t d = 0; d < indices.size() && d < 3; ++d)
      (*record.block)[d] = candidate.shape[indices[d]];
    observation.launches.push_back(record);
  }
};

inline std::string get_drop_reason(const Advice& advice, const Candidate& candidate) {
  for (const auto& trial : advice.ranking) {
    if (trial.candidate == candidate) return trial.dropped;
  }
  return "it is not in the ranking";
}

}  // namespace assay::tuning
