#pragma once

#include <optional>
#include <string>

#include <assay/model/kernel.hpp>

namespace assay::diff {

/// False only if the kernel is known not to spill.
bool may_spill(const Kernel& kernel);

/// How `after` spills more than `before`, if it begins to spill, may have begun to, or spills much
/// more: `now spills`, `may have begun to spill` or `spills much more (...)`.
std::optional<std::string> find_spill_regression(const Kernel& before, const Kernel& after);

}  // namespace assay::diff
