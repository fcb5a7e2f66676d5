#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <assay/model/kernel.hpp>

namespace assay::budget {

/// The inputs of an update, which determine the old entries that it may remove.
struct UpdateScope {
  std::function<bool(std::string_view)> matches_name_filter;  ///< empty if there is no filter
  std::vector<std::string> input_files;
  bool prune = false;  ///< the inputs contain every kernel of their targets
};

/// Returns `toml`, a budget that may be empty, with a baseline at its end that limits each kernel
/// to its current metrics. Text above the baseline stays as it is, and so do the baseline's entries
/// for kernels outside `scope`. `path` is the budget's, for errors and as the base of relative
/// paths. Throws Error if `toml` is not a budget or no kernel has metrics.
std::string update_budget_baseline(std::string_view toml, const std::string& path,
                                   const std::vector<Kernel>& kernels,
                                   const UpdateScope& scope = {});

}  // namespace assay::budget
