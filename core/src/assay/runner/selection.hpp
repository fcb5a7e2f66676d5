#pragma once

#include <string>
#include <vector>

#include <assay/model/report.hpp>
#include <assay/runner/catalog.hpp>

/// Case selection by the options of ci/validate, and its record in the report.
namespace assay::runner {

/// The CTest labels of a case: its topic, `managed` if it uses managed memory, and its backend.
std::vector<std::string> get_labels(const Case& test);

/// Throws Error if the settings name a label or a case that none of `cases` has.
void validate_selection(const std::vector<Case>& cases);

/// Whether the backends, the case name and the skipped labels of the settings select `test`.
bool is_selected(const Case& test);

/// Divides `cases` into requested ones (listed by ci/validate, or in `results`) and omitted ones.
model::RunRequest make_run_request(const std::vector<Case>& cases,
                                   const std::vector<model::CaseResult>& results);

}  // namespace assay::runner
