#pragma once

#include <assay/tuning/trials.hpp>

namespace assay::tuning {

/// Explains why `winner` is faster than the given policy, which must have a time. Names a cause
/// only if introspection or the times of the axis-aligned tiles show it.
std::string explain_speedup(const Problem& problem, Trials& trials, const Trials::Record& winner);

}  // namespace assay::tuning
