#pragma once

#include <assay/diff/diff.hpp>

namespace assay::diff {

inline constexpr double case_consequence = 100;  // above that of any kernel change

/// Classifies a status change. The description is empty if the statuses are equal.
Change compare_statuses(model::Status before, model::Status after);

/// Matches the cases of two reports by id and appends their changes to `diff`.
void add_case_changes(const model::Report& before, const model::Report& after,
                      const DiffOptions& options, Diff& diff);

}  // namespace assay::diff
