#pragma once

#include <vector>

#include <assay/model/report.hpp>

namespace assay::results {

/// Returns one report with every row of `parts`. Parts of different configurations are kept apart.
/// If the parts come from several machines, or list nodes, the result lists its nodes, and rows
/// that are equal on several nodes become one. A trace belongs to no node. Call combine_launches
/// afterwards.
model::Report merge_reports(std::vector<model::Report> parts);

/// Merges rows that differ only in `node` and a case's `seconds`, keeping the maximum time.
void deduplicate_rows(model::Report& report);

/// Whether `report` has no result in any list.
bool is_empty(const model::Report& report);

}  // namespace assay::results
