#include <assay/diff/dispatch.hpp>

#include <algorithm>
#include <map>
#include <tuple>

#include <assay/symbols/kernel_name.hpp>
#include <assay/symbols/type_name.hpp>

namespace assay::diff {
namespace {

std::string identify_dispatch(const Kernel& kernel) {
  return kernel.name.starts_with("parallel_") ? symbols::identify_kernel(kernel.symbol).dispatch
                                              : "";
}

std::string extract_functor_signature(std::string_view dispatch) {
  return symbols::remove_lambda_numbers(dispatch.substr(0, dispatch.find(';')));
}

/// The distance of the metrics that both know, and the number of metrics that only one knows.
std::pair<double, int> compute_metric_distance(const Kernel& first, const Kernel& second) {
  static const auto metrics = [] {
    MetricList all;
    for (const auto& metric : model::get_kernel_metrics()) {
      if (metric.key != "copies") all.push_back(&metric);
    }
    return all;
  }();
  const auto x = make_fingerprint(first, metrics);
  const auto y = make_fingerprint(second, metrics);
  int one_sided_count = 0;
  for (std::size_t i = 0; i < x.size(); ++i) one_sided_count += (x[i] < 0) != (y[i] < 0);
  return {compute_distance(x, y), one_sided_count};
}

/// Smaller for kernels that agree in more attributes other than metrics.
auto compute_identity_distance(const Kernel& a, const Kernel& b) {
  const auto get_file_name = [](std::string_view path) { return path.substr(path.rfind('/') + 1); };
  return std::tuple(a.target != b.target, a.is_final() != b.is_final(), a.variant != b.variant,
                    a.launch_mechanism != b.launch_mechanism,
                    a.launch_bound_threads != b.launch_bound_threads, a.symbol != b.symbol,
                    get_file_name(a.file) != get_file_name(b.file));
}

const Kernel* find_counterpart(const Kernel& kernel, const Dispatch& candidates) {
  const Kernel* counterpart = nullptr;
  std::tuple<decltype(compute_identity_distance(kernel, kernel)), std::pair<double, int>> minimum;
  for (const auto* candidate : candidates.kernels) {
    if (candidates.kernels.size() == 1) return candidate;
    const auto identity_distance = compute_identity_distance(kernel, *candidate);
    if (counterpart != nullptr && identity_distance > std::get<0>(minimum)) continue;
    const std::tuple distance(identity_distance, compute_metric_distance(kernel, *candidate));
    if (counterpart != nullptr && distance >= minimum) continue;
    counterpart = candidate;
    minimum = distance;
  }
  return counterpart;
}

}  // namespace

std::string get_functor_signature(const Kernel& kernel) {
  return extract_functor_signature(identify_dispatch(kernel));
}

std::vector<Dispatch> group_into_dispatches(const KernelList& kernels) {
  std::map<std::tuple<std::string, std::vector<int>, std::string>, KernelList> groups;
  for (const auto* kernel : kernels) {
    const auto dispatch = identify_dispatch(*kernel);
    auto numbers = symbols::get_lambda_numbers(kernel->name);
    // Of a lambda, only the signature counts: one with a new launch bound is still a candidate.
    auto key = numbers.empty() ? dispatch : extract_functor_signature(dispatch);
    groups[{std::move(key), std::move(numbers), dispatch}].push_back(kernel);
  }
  std::vector<Dispatch> dispatches;
  dispatches.reserve(groups.size());
  for (auto& [identity, members] : groups) {
    dispatches.push_back({std::move(members), std::get<0>(identity), std::get<1>(identity)});
  }
  return dispatches;
}

void match_variants(const Dispatch& before, const Dispatch& after, Match::Certainty certainty,
                    std::vector<Match>& matches) {
  using enum Match::Certainty;
  auto unused = before.kernels;
  for (const auto* kernel : after.kernels) {
    const auto* closest = find_counterpart(*kernel, before);
    std::erase(unused, closest);
    const auto index = matches.size();
    matches.push_back({closest, kernel, certainty});
    KernelList candidates;  // such as copies from several object files
    for (const auto* candidate : before.kernels) {
      if (candidate != closest && candidate->variant == closest->variant &&
          compute_identity_distance(*kernel, *candidate) ==
              compute_identity_distance(*kernel, *closest)) {
        candidates.push_back(candidate);
      }
    }
    if (candidates.empty() || compute_metric_distance(*kernel, *closest).first == 0) continue;
    matches[index].certainty = std::max(certainty, ambiguous);
    for (const auto i : select_representatives(candidates))
      matches.push_back({candidates[i], kernel, alternative});
  }
  for (const auto* kernel : unused) {
    const auto* closest = find_counterpart(*kernel, after);
    if (closest->variant != kernel->variant) {
      matches.push_back({kernel, closest, certainty});
    } else if (certainty != alternative) {
      matches.push_back({kernel, nullptr});
    }
  }
}

}  // namespace assay::diff
