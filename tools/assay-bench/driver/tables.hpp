#pragma once

#include <assay/model/report.hpp>
#include <assay/support/file.hpp>

#include "bench.hpp"

namespace assay::bench {

void write_timings(const std::vector<Row>& rows, const support::Sink& sink);

/// Each kernel's gain and the cost of its two searches, then the totals.
void write_comparisons(const std::vector<Comparison>& comparisons, const support::Sink& sink);

/// The durations of the quick and the exhaustive search of each kernel, as report timings.
std::vector<model::Timing> make_search_timings(const std::vector<Comparison>& comparisons,
                                               const std::string& backend);

}  // namespace assay::bench
