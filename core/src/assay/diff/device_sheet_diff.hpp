#pragma once

#include <assay/diff/diff.hpp>

namespace assay::diff {

/// Appends the changes of the device sheet. A changed limit never fails. A cell of the atomics
/// follows the rule for cases, but a known fault is left to its case, which knows whether it is
/// intermittent.
void add_sheet_changes(const model::Report& before, const model::Report& after, Diff& diff);

}  // namespace assay::diff
