#pragma once

#include <unordered_map>
#include <vector>

#include <assay/diff/kernel_metrics.hpp>

namespace assay::diff {

/// Distinguishes a deleted kernel from one that lost a target or its machine code. Maps each of
/// `candidates`, which point into `before`, to a row of `after` that shows that the kernel is still
/// built, but more often for another target or as another kind of code than as the candidate.
std::unordered_map<const Kernel*, const Kernel*> find_target_losses(
    const KernelList& candidates, const std::vector<Kernel>& before,
    const std::vector<Kernel>& after, bool ignore_target);

}  // namespace assay::diff
