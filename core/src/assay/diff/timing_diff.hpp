#pragma once

#include <assay/diff/diff.hpp>

namespace assay::diff {

/// Matches the timings of two reports by name and appends their changes to `diff`.
void add_timing_changes(const model::Report& before, const model::Report& after,
                        const DiffOptions& options, Diff& diff);

}  // namespace assay::diff
