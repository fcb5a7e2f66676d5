#pragma once

#include <assay/trace/module.hpp>

namespace assay::trace {

/// Passes the device time of each subsequent kernel to `sink`. Throws Error if CUPTI fails.
void start_cuda_timing(TimeSink sink);

/// Delivers the time of each kernel that has ended.
void flush_cuda_times();

}  // namespace assay::trace
