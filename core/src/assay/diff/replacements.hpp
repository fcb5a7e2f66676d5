#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include <assay/diff/matching.hpp>

namespace assay::diff {

/// A gained kernel may be any lost one under a new name. Maps each gained kernel that has a spill
/// regression against a lost kernel of its architecture to a description of it.
std::unordered_map<const Kernel*, std::string> find_spilling_replacements(
    const std::vector<Match>& matches, bool ignore_target);

}  // namespace assay::diff
