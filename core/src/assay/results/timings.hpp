#pragma once

#include <vector>

#include <assay/model/timing.hpp>

namespace assay::results {

/// The bounds of the spread of a timing that has `seconds`.
inline double get_low_seconds(const model::Timing& timing) {
  return timing.low_seconds.value_or(*timing.seconds);
}
inline double get_high_seconds(const model::Timing& timing) {
  return timing.high_seconds.value_or(*timing.seconds);
}

/// Returns one timing for each name, sorted by name. Several of one name, as from several nodes,
/// become their median with a spread that covers them all, and are verified only if all are.
/// `timings` must be of one configuration.
std::vector<model::Timing> pool_timings(const std::vector<model::Timing>& timings);

}  // namespace assay::results
