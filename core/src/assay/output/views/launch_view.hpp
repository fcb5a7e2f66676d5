#pragma once

#include <assay/model/report.hpp>
#include <assay/output/table/table.hpp>

namespace assay::output {

/// For CSV, one row per launch of `report`, which must outlive the table. For the other formats, at
/// most `max_rows` rows, each of which sums the launches that differ only in their grid.
Table make_launch_table(const model::Report& report, OutputFormat format,
                        std::size_t max_rows = SIZE_MAX);

}  // namespace assay::output
