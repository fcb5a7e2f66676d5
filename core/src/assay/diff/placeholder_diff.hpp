#pragma once

#include <vector>

#include <assay/diff/diff.hpp>

namespace assay::diff {

/// Appends a change for each placeholder row: a failure if `before` has no such input, and else
/// one of kind `unknown`.
void add_placeholder_changes(const std::vector<Kernel>& before, const std::vector<Kernel>& after,
                             Diff& diff);

}  // namespace assay::diff
