#pragma once

#include <assay/diff/diff.hpp>

namespace assay::diff {

/// The integer part of Change::consequence for a kernel.
enum class KernelSeverity { launch = 1, private_memory, occupancy, atomics, spills, code };

/// Matches the kernels of two reports and appends their changes to `diff`.
void add_kernel_changes(const model::Report& before, const model::Report& after,
                        const DiffOptions& options, Diff& diff);

}  // namespace assay::diff
