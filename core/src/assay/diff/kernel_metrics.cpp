#include <assay/diff/kernel_metrics.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>

namespace assay::diff {

MetricList find_common_metrics(const KernelList& before, const KernelList& after) {
  MetricList metrics;
  for (const auto& metric : model::get_kernel_metrics()) {
    const auto has_metric = [&](const Kernel* kernel) { return metric.get(*kernel).has_value(); };
    if (metric.key != "copies" && std::ranges::any_of(before, has_metric) &&
        std::ranges::any_of(after, has_metric)) {
      metrics.push_back(&metric);
    }
  }
  return metrics;
}

Fingerprint make_fingerprint(const Kernel& kernel, const MetricList& metrics) {
  Fingerprint fingerprint;
  fingerprint.reserve(metrics.size());
  for (const auto* metric : metrics) fingerprint.push_back(metric->get(kernel).value_or(-1));
  return fingerprint;
}

double compute_distance(const Fingerprint& first, const Fingerprint& second) {
  double sum = 0;
  for (std::size_t i = 0; i < first.size(); ++i) {
    const double x = first[i];
    const double y = second[i];
    if (x != y && x >= 0 && y >= 0) sum += std::abs(x - y) / (x + y);
  }
  return sum;
}

std::vector<std::size_t> select_representatives(const KernelList& kernels) {
  constexpr std::size_t max_exhaustive_count = 16;
  if (kernels.size() <= max_exhaustive_count) {
    std::vector<std::size_t> indices(kernels.size());
    std::iota(indices.begin(), indices.end(), 0);
    return indices;
  }
  using Extreme = std::optional<std::pair<double, std::size_t>>;  // value and index
  std::set<std::size_t> indices{0};
  for (const auto& metric : model::get_kernel_metrics()) {
    std::array<std::array<Extreme, 2>, 3> extremes;  // by `spills`; minimum and maximum
    for (std::size_t i = 0; i < kernels.size(); ++i) {
      const auto value = metric.get(*kernels[i]);
      if (!value) continue;
      const auto spills = kernels[i]->spills;
      auto& [minimum, maximum] = extremes[spills ? static_cast<std::size_t>(*spills) : 2];
      if (!minimum || *value < minimum->first) minimum.emplace(*value, i);
      if (!maximum || *value > maximum->first) maximum.emplace(*value, i);
    }
    for (const auto& range : extremes) {
      if (range[0]) indices.insert({range[0]->second, range[1]->second});
    }
  }
  return {indices.begin(), indices.end()};
}

}  // namespace assay::diff
