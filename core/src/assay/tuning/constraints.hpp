#pragma once

#include <assay/tuning/tuning_target.hpp>

/// Launch constraints. Each function returns the violated constraint as a message, or an empty
/// string. None launches a kernel, because some invalid launches hang.
namespace assay::tuning {

/// Checks the device and index type limits. Kokkos may abort when a policy that violates them is
/// constructed.
std::string find_constraint_violation(const Problem& problem, const Candidate& candidate);

/// Checks the limits of the candidate's `kernel`. `given` is the kernel of the given policy.
std::string find_constraint_violation(const Problem& problem, const Candidate& candidate,
                                      const Kernel& kernel, const Kernel& given);

}  // namespace assay::tuning
