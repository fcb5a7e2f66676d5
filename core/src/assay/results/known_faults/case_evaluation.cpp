#include <assay/results/known_faults/case_evaluation.hpp>

#include <algorithm>
#include <iterator>

#include <assay/support/text.hpp>

namespace assay::results {

using model::Finding;
using model::Status;

namespace {

bool matches_outcome(const KnownFault& fault, const Outcome& outcome) {
  if (!fault.covers_point(outcome.point)) return false;
  if (outcome.withheld || outcome.status == Status::timeout) return fault.hang;
  const auto is_in_message = [&](const auto& text) {
    return support::matches_pattern("*" + text + "*", outcome.message);
  };
  return model::is_failure(outcome.status) &&
         (fault.messages.empty() ||
          std::any_of(fault.messages.begin(), fault.messages.end(), is_in_message));
}

// An entry that lists points claims that each of them fails. One that lists none claims only that
// at least one point fails.
void add_unexpected_passes(std::vector<Finding>& findings, const KnownFault& fault,
                           const std::vector<Outcome>& outcomes) {
  const bool covers_whole_case = fault.points.empty();
  const auto is_matched = [&](const Outcome& outcome) { return matches_outcome(fault, outcome); };
  if (fault.intermittent ||
      (covers_whole_case && std::any_of(outcomes.begin(), outcomes.end(), is_matched)))
    return;
  for (const auto& outcome : outcomes) {
    if (outcome.status != Status::pass || !fault.covers_point(outcome.point)) continue;
    findings.push_back({covers_whole_case ? "" : outcome.point, Status::unexpected_pass,
                        "passes, but " + fault.origin + " says that it fails", fault.reason,
                        fault.upstream});
    if (covers_whole_case) return;
  }
}

Status compute_case_status(const std::vector<Finding>& findings, bool has_run_point) {
  for (const auto status : {Status::timeout, Status::crash, Status::fail, Status::known_fault,
                            Status::skip, Status::unexpected_pass, Status::not_built}) {
    // Only an untested point makes the case a skip; an inapplicable one does not.
    const auto has_status = [&](const Finding& finding) {
      return finding.status == status &&
             (status != Status::skip || finding.message.starts_with(not_tested_prefix));
    };
    if (std::any_of(findings.begin(), findings.end(), has_status)) return status;
  }
  return has_run_point ? Status::pass : Status::skip;
}

}  // namespace

void evaluate_case(model::CaseResult& result, const std::vector<Outcome>& outcomes,
                   const std::vector<KnownFault>& faults) {
  result.findings.clear();
  result.points = 0;
  for (const auto& outcome : outcomes) {
    if (!is_skipped(outcome.status)) ++result.points;
    const auto fault = std::find_if(faults.begin(), faults.end(), [&](const KnownFault& entry) {
      return matches_outcome(entry, outcome);
    });
    if (fault != faults.end()) {
      result.findings.push_back({outcome.point, Status::known_fault, outcome.message, fault->reason,
                                 fault->upstream, fault->intermittent});
    } else if (is_skipped(outcome.status) && outcome.message.empty()) {
      result.findings.push_back({outcome.point, Status::fail, "skipped without a reason"});
    } else if (outcome.status != Status::pass) {
      result.findings.push_back({outcome.point, outcome.status, outcome.message});
    }
  }
  if (outcomes.empty()) result.findings.push_back({"", Status::fail, "no point of this case ran"});
  for (const auto& fault : faults) add_unexpected_passes(result.findings, fault, outcomes);
  result.status = compute_case_status(result.findings, result.points > 0);
}

std::vector<model::AtomicCell> build_atomics_table(const std::string& backend,
                                                   const std::vector<Outcome>& outcomes,
                                                   const std::vector<KnownFault>& faults) {
  std::vector<model::AtomicCell> table;
  for (auto first = outcomes.begin(); first != outcomes.end(); ++first) {
    const auto is_same_cell = [&](const Outcome& other) { return other.cell == first->cell; };
    if (!first->cell || std::any_of(outcomes.begin(), first, is_same_cell)) continue;
    std::vector<Outcome> points;
    std::copy_if(first, outcomes.end(), std::back_inserter(points), is_same_cell);
    model::CaseResult result;
    evaluate_case(result, points, faults);
    // The operation works. The case reports the overbroad known-fault entry.
    const auto status = result.status == Status::unexpected_pass ? Status::pass : result.status;
    table.push_back({backend, first->cell->type, first->cell->operation, status});
  }
  return table;
}

bool is_rejection_message(std::string_view output) {
  // From Assay's own probes, the C library's heap checks, and the GPU runtimes.
  constexpr std::string_view fault_markers[] = {"assay:",
                                                "free()",
                                                "malloc",
                                                "corrupt",
                                                "stack smashing",
                                                "Sanitizer",
                                                "ErrorIllegal",
                                                "ErrorMisaligned",
                                                "ErrorAssert",
                                                "ErrorLaunchFailure",
                                                "ErrorInvalidAddressSpace",
                                                "ErrorHardware",
                                                "Memory access fault",
                                                "HSA_STATUS_ERROR",
                                                "DEVICE_LOST"};
  output = output.substr(0, output.find("Backtrace"));
  return output.find_first_not_of(" \n") != output.npos &&
         std::none_of(std::begin(fault_markers), std::end(fault_markers),
                      [&](auto marker) { return output.find(marker) != output.npos; });
}

}  // namespace assay::results
