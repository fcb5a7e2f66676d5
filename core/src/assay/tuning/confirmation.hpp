#pragma once

#include <assay/tuning/trials.hpp>

namespace assay::tuning {

struct Decision {
  const Trials::Record* winner = nullptr;  ///< null if no candidate ran correctly
  std::optional<double> speedup;           ///< over the given policy, if that ran correctly
};

/// Times the best candidates and the given policy again, and selects the winner. The times of the
/// search are not used, because selection has biased them.
Decision confirm_best_candidate(Trials& trials);

}  // namespace assay::tuning
