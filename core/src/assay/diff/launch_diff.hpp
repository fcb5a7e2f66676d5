#pragma once

#include <assay/diff/diff.hpp>

namespace assay::diff {

/// Appends the change of each label of two traces. Where both were timed, the consequence of a
/// change is its seconds. Time fails a diff only with `options.gate_on_time`.
void add_label_changes(const model::Report& before, const model::Report& after,
                       const DiffOptions& options, Diff& diff);

}  // namespace assay::diff
