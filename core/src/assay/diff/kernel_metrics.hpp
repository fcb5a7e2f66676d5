#pragma once

#include <cstddef>
#include <vector>

#include <assay/model/metric.hpp>

namespace assay::diff {

using KernelList = std::vector<const Kernel*>;
using MetricList = std::vector<const model::AnyMetric*>;

/// A kernel's values for a MetricList, with -1 for an unknown value.
using Fingerprint = std::vector<double>;

/// The metrics that at least one kernel on each side has, except `copies`.
MetricList find_common_metrics(const KernelList& before, const KernelList& after);

Fingerprint make_fingerprint(const Kernel& kernel, const MetricList& metrics);

/// The sum of the relative differences of the values that both know.
double compute_distance(const Fingerprint& first, const Fingerprint& second);

/// The indices of the kernels that a candidate must be compared with to find a regression against
/// any of `kernels`: all of a short list, or else those with the minimum or maximum of a metric,
/// for each value of `spills`. The result's size is bounded, which keeps a diff linear.
std::vector<std::size_t> select_representatives(const KernelList& kernels);

}  // namespace assay::diff
