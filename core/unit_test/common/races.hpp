#pragma once

// Host side of the unsynchronised controls: their memory and their contention thresholds.

#include <string_view>

#include <assay/probes/lost_update_control.hpp>
#include <assay/probes/overlap_control.hpp>
#include <assay/testing/contention.hpp>

#include "suite.hpp"

namespace {

using probes::LostUpdateControl;
using probes::OverlapControl;

[[maybe_unused]] inline bool is_serial_backend() {
  return std::string_view(Space::name()) == "Serial";
}

/// The contention that a race between the threads of one kernel requires.
[[maybe_unused]] inline Contention get_kernel_contention() {
  if (is_serial_backend()) return Contention::impossible;
  return device().is_gpu ? Contention::parallel_on_device : Contention::parallel_on_host;
}

/// The length of a contended launch. A CPU's few threads need longer to overlap.
[[maybe_unused]] inline int get_race_item_count() { return device().is_gpu ? 8192 : 65536; }

/// The control of one launch with `item_count` indices.
class LostUpdateLog {
 public:
  explicit LostUpdateLog(int item_count)
      : m_item_count(item_count), m_next_item(1), m_counters(item_count) {}

  /// On a GPU the items of a cell belong to different warps.
  [[maybe_unused]] LostUpdateControl get_control() const {
    return {m_next_item.data(), m_counters.data(), device().is_gpu ? 64 : 1};
  }

  /// Counts cells and not updates, so that one preemption counts once. A launch has too few
  /// preemptions to reach the minimum.
  [[maybe_unused]] bool has_contention() const {
    constexpr int min_cells_with_lost_updates = 256;
    const auto control = get_control();
    auto counters = m_counters.to_host();
    for (int item = 0; item < m_item_count; ++item) --counters[control.get_cell(item)];
    return std::count_if(counters.begin(), counters.end(), [](int value) { return value < 0; }) >=
           min_cells_with_lost_updates;
  }

 private:
  int m_item_count;
  Buffer<int> m_next_item, m_counters;
};

/// A probe that takes its indices from the control.
template <class Probe>
struct WithLostUpdateControl {
  Probe probe;
  LostUpdateControl control;
  Visits visits;

  KOKKOS_FUNCTION void operator()(int i) const {
    if (visits.mark(i)) probe(control.claim_item());
  }
};

/// Runs `probe` for each index below `item_count`. Returns whether the launch had contention.
template <class Probe>
bool launch_with_control(const Probe& probe, int item_count) {
  const VisitLog visit_log(item_count);
  const LostUpdateLog control_log(item_count);
  Kokkos::parallel_for(
      Range<>(0, item_count),
      WithLostUpdateControl<Probe>{probe, control_log.get_control(), visit_log.visits()});
  visit_log.expect_each_once();
  return control_log.has_contention();
}

/// Checks an `AtomicHeavy` probe with `bin_count` bins, and then under contention with one bin.
/// With several, the consecutive items that overlap in the control would never share a bin.
template <class Probe>
void expect_atomic_probe_works(int bin_count) {
  const auto run_trial = [item_count = get_race_item_count()](int trial_bin_count) {
    const Buffer<typename Probe::result_type> bins(trial_bin_count);
    const Probe probe{bins.data(), trial_bin_count};
    const bool had_contention = launch_with_control(probe, item_count);
    expect_values("bins", probe.reference(item_count), bins.to_host());
    return had_contention;
  };
  run_trial(bin_count);
  run_until_contended(get_kernel_contention(), [&] { return run_trial(1); });
}

/// The control of one trial whose owners run in `OwnerSpace`.
template <class OwnerSpace = Space>
class OverlapLog {
 public:
  OverlapControl get_control() const {
    // About a millisecond: a poll is a sleep, a load from GPU memory, or a load from a CPU's cache.
    const int max_poll_count = !Backend::has_blocks ? 8 : device().is_gpu ? 4000 : 1000000;
    return {m_words.data(), m_words.data() + 1, max_poll_count};
  }

  /// Whether at least a quarter of the `write_count` writes were lost.
  bool has_contention(int write_count) const { return 4 * m_words.to_host()[1] >= write_count; }

 private:
  probes::Buffer<int, OwnerSpace> m_words{2};
};

}  // namespace
