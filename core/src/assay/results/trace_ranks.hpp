#pragma once

#include <vector>

#include <assay/results/trace_runs.hpp>

// The checks between runs: they must be the ranks of one call of a launcher, each exactly once.
namespace assay::trace_records {

/// Runs of different Kokkos versions are separate configurations, and each must be complete.
void check_run_set(const std::vector<Run>& runs, Problems& problems);

}  // namespace assay::trace_records
