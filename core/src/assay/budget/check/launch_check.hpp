#pragma once

#include <assay/budget/budget.hpp>
#include <assay/model/launch_statistics.hpp>

namespace assay::budget {

/// Checks `launches` against the `[[launch]]` entries of `budget`. A failed launch is always a
/// violation.
void check_launches(const Budget& budget, const std::vector<model::LaunchStatistics>& launches,
                    BudgetResult& result);

}  // namespace assay::budget
