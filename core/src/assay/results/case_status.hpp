#pragma once

#include <algorithm>
#include <string_view>

#include <assay/model/case_result.hpp>

namespace assay::results {

/// Starts the message of a point that ran, but without the conditions that would expose its fault.
inline constexpr std::string_view not_tested_prefix = "not tested: ";

/// Whether `status` fails its run. In a strict run, a known fault does too.
constexpr bool fails_run(model::Status status, bool strict) {
  return model::is_failure(status) || (strict && status == model::Status::known_fault);
}

constexpr bool is_skipped(model::Status status) {
  return status == model::Status::skip || status == model::Status::not_built;
}

/// 0 for a correct result, 2 for a failure, and 1 for a skip or a known fault.
constexpr int get_severity(model::Status status) {
  if (model::is_failure(status)) return 2;
  return status == model::Status::pass || status == model::Status::unexpected_pass ? 0 : 1;
}

/// Whether the case exercised its backend: a point ran, or the case failed.
inline bool has_run(const model::CaseResult& result) {
  return result.points > 0 || get_severity(result.status) != 1;
}

/// Whether the case has known faults, all of which are intermittent.
inline bool is_intermittent(const model::CaseResult& result) {
  const auto is_known = [](const model::Finding& finding) {
    return finding.status == model::Status::known_fault;
  };
  const auto is_persistent = [&](const model::Finding& finding) {
    return is_known(finding) && !finding.intermittent;
  };
  return result.status == model::Status::known_fault &&
         std::ranges::any_of(result.findings, is_known) &&
         std::ranges::none_of(result.findings, is_persistent);
}

}  // namespace assay::results
