#pragma once

#include <algorithm>
#include <vector>

namespace assay::tuning {

struct Percentiles {
  double low;  ///< the 10th percentile
  double median;
  double high;  ///< the 90th percentile
};

/// Needs at least one sample.
inline Percentiles compute_percentiles(std::vector<double> samples) {
  std::sort(samples.begin(), samples.end());
  const auto count = samples.size();
  return {samples[count / 10], samples[count / 2], samples[count - 1 - count / 10]};
}

}  // namespace assay::tuning
