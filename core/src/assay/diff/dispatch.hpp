#pragma once

#include <string>
#include <vector>

#include <assay/diff/kernel_metrics.hpp>
#include <assay/diff/matching.hpp>

namespace assay::diff {

/// The kernels that one `parallel_for`, `parallel_reduce` or `parallel_scan` gives for one target.
struct Dispatch {
  KernelList kernels;
  std::string key;  ///< equal for dispatches that only their lambda numbers distinguish
  std::vector<int> lambda_numbers;
};

/// Sorts kernels of one name into dispatches, by key and then in source order.
std::vector<Dispatch> group_into_dispatches(const KernelList& kernels);

/// The functor's type with its enclosing function's parameters and no lambda numbers, which
/// distinguishes overloads. Empty unless this is a Kokkos kernel.
std::string get_functor_signature(const Kernel& kernel);

/// Appends the matches between the kernels of two dispatches.
void match_variants(const Dispatch& before, const Dispatch& after, Match::Certainty certainty,
                    std::vector<Match>& matches);

}  // namespace assay::diff
