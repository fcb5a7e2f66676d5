#pragma once

#include <map>
#include <set>
#include <string>

#include <assay/model/report.hpp>

namespace assay::results {

/// The requested cases and backends of a report that did not run, and those not requested.
struct RequestAudit {
  /// The ids of the requested cases with no result, by the comma-separated nodes that lack them.
  std::map<std::string, std::set<std::string>> missing_cases;
  /// Backends that were requested or have results, and of which no point ran.
  std::set<std::string> idle_backends;
  std::set<std::string> omitted_cases;     ///< selected by no run of the report
  std::set<std::string> omitted_backends;  ///< built for no run of the report
};

/// Compares the requests of a single-configuration report with its results.
RequestAudit audit_requests(const model::Report& report);

/// Returns why `report` lacks results that its runs should have produced, in any configuration.
/// Such a report cannot be compared, checked against a budget or stored as a baseline.
std::vector<std::string> find_completeness_problems(const model::Report& report);

}  // namespace assay::results
