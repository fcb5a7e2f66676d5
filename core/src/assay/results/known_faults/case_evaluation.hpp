#pragma once

#include <optional>
#include <string>
#include <vector>

#include <assay/model/case_result.hpp>
#include <assay/model/device_sheet.hpp>
#include <assay/results/case_status.hpp>
#include <assay/results/known_faults/known_faults.hpp>

namespace assay::results {

/// The result of one point of a case, before known faults are applied.
struct Outcome {
  std::string point;
  model::Status status = model::Status::pass;
  std::string message;
  bool withheld = false;  ///< not run, because it is known to hang
  std::optional<model::AtomicCell>
      cell;  ///< of the table of atomics, if the point counts towards one
};

/// Sets the status, the count of points and the findings of `result`. `faults` are the entries that
/// apply to this case on this platform.
void evaluate_case(model::CaseResult& result, const std::vector<Outcome>& outcomes,
                   const std::vector<KnownFault>& faults);

/// The cells that these outcomes count towards, each with the worst verdict of its points.
std::vector<model::AtomicCell> build_atomics_table(const std::string& backend,
                                                   const std::vector<Outcome>& outcomes,
                                                   const std::vector<KnownFault>& faults);

/// Whether `output`, the last output of an aborted process, rejects an invalid request. False if it
/// is blank, or reports memory corruption or a device fault.
bool is_rejection_message(std::string_view output);

}  // namespace assay::results
