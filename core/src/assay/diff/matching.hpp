#pragma once

#include <string_view>
#include <vector>

#include <assay/model/kernel.hpp>

namespace assay::diff {

/// One kernel in two builds. A lost kernel has no `after`, and a gained one no `before`.
struct Match {
  enum class Certainty {
    certain,
    ambiguous,    ///< the closest of several candidates
    alternative,  ///< another candidate; both kernels also have a match that is not an alternative
  };

  const Kernel* before = nullptr;
  const Kernel* after = nullptr;
  Certainty certainty = Certainty::certain;

  /// Whether the names of a pair differ in more than lambda numbers.
  bool has_changed_signature() const;

  /// Whether no new kernel has the old kernel's name, apart from lambda numbers.
  bool is_name_lost() const { return after == nullptr || has_changed_signature(); }
};

/// Matches kernels by name and target, following lambdas whose numbers shift. The remaining kernels
/// match without their parameters, and then without their template arguments. A kernel that a
/// version of Kokkos compiles twice is in two matches. Placeholder rows are in none. Alternatives
/// come last.
std::vector<Match> match_kernels(const std::vector<Kernel>& before,
                                 const std::vector<Kernel>& after, bool ignore_target);

/// A key that is equal for `sm_90`, `sm_90a` and `compute_90`.
std::string_view get_architecture_key(std::string_view target);

}  // namespace assay::diff
