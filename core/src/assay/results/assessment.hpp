#pragma once

#include <string>
#include <vector>

#include <assay/model/report.hpp>
#include <assay/results/fleet.hpp>
#include <assay/results/requests.hpp>

namespace assay::results {

/// The verdict on a report. It determines every program's exit status and every format's summary.
struct Assessment {
  const model::Report& report;
  std::string name;  ///< of the configuration, in an element of `configurations`
  bool strict = false;
  /// Why the report fails. These quote no input, so they need no escaping.
  std::vector<std::string> reasons;
  std::vector<std::string> omissions;  ///< what makes the run partial; these quote the input
  std::vector<std::string> warnings;   ///< these quote the input
  std::vector<std::string> trace_problems;
  std::size_t untested_point_count = 0;  ///< see not_tested_prefix
  RequestAudit requests;
  std::vector<NodeDifference> differences;

  /// For a report of several configurations: the verdict on each, which refers to the element of
  /// `configuration_reports` with the same index.
  std::vector<Assessment> configurations;
  std::vector<model::Report> configuration_reports;

  bool passes() const { return reasons.empty(); }
  bool is_partial() const;

  /// Whether a case or an atomic operation with this status fails the report.
  bool fails(model::Status status) const;
  /// Also true if only one of its findings does.
  bool fails(const model::CaseResult& result) const;

  /// The elements of `configurations`, or this verdict itself if there are none.
  std::vector<const Assessment*> get_leaves() const;
};

/// Applies the pass/fail rules. The result refers to `report`, which must outlive it.
Assessment assess_report(const model::Report& report);

}  // namespace assay::results
