#pragma once

#include <functional>
#include <vector>

#include <assay/budget/budget.hpp>

namespace assay::budget {

struct CheckOptions {
  std::function<bool(const BudgetEntry&)> is_filtered_out;  ///< empty if there is no filter
  bool has_fixed_block_size = false;  ///< check occupancy only at Kernel::occupancy_block_size
  bool is_update = false;  ///< baseline entries with no kernel were kept, and are not violations
};

/// check_budget for all the kernels of a build. Baseline entries are matched to them as `diff`
/// matches kernels, and with a baseline a kernel that spills must be covered. Removes the entries
/// that are filtered out from `budget`.
BudgetResult check_build(Budget& budget, const std::vector<Kernel>& kernels,
                         const CheckOptions& options = {});

}  // namespace assay::budget
