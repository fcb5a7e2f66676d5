#pragma once

#include <assay/model/report.hpp>
#include <assay/output/table/table.hpp>

namespace assay::output {

/// Abbreviates the comma-separated `nodes` of a row. Returns an empty string if they are all the
/// complete nodes of `report`.
std::string format_node_subset(const model::Report& report, std::string_view nodes);

/// One row per limit of the device sheet, with a status if its sources disagree.
Table make_limit_table(const model::Report& report);

/// One row per backend and type, which lists the atomic operations that did not pass.
Table make_atomics_table(const model::Report& report);

/// One row per probe, with the timings of all nodes pooled.
Table make_timing_table(const std::vector<model::Timing>& timings);

}  // namespace assay::output
