#include <assay/runner/bisect.hpp>

#include <assay/results/known_faults/case_evaluation.hpp>
#include <assay/support/error.hpp>
#include <assay/support/exit_status.hpp>

namespace assay::runner {

int get_bisect_status(const std::vector<model::CaseResult>& cases) {
  bool has_points = false;
  bool is_incomplete = false;
  for (const auto& result : cases) {
    has_points |= result.points > 0;
    for (const auto& finding : result.findings) {
      const bool is_known_hang = finding.message.starts_with("known to hang");
      is_incomplete |= is_known_hang || finding.status == model::Status::not_built ||
                       finding.message.starts_with(results::not_tested_prefix);
      if (result.points > 0 && !is_known_hang &&
          results::fails_run(finding.status, /*strict=*/true))
        return support::exit_check_failed;
    }
  }
  return has_points && !is_incomplete ? support::exit_success : exit_untestable;
}

}  // namespace assay::runner
