#pragma once

#include <string>

/// The settings that `assay trace` passes to the trace library.
namespace assay::trace {

// Environment variables.
inline constexpr const char* directory_variable = "ASSAY_TRACE_DIR";
inline constexpr const char* time_variable = "ASSAY_TRACE_TIME";
/// Processes with the same value are one run.
inline constexpr const char* run_variable = "ASSAY_TRACE_RUN";
/// The rank count, for a launcher that does not state it.
inline constexpr const char* ranks_variable = "ASSAY_TRACE_RANKS";
/// Set only by `assay trace`: the file that it will merge the processes' reports into.
inline constexpr const char* merged_variable = "ASSAY_TRACE_MERGED";

/// The directory for the reports of a run's processes. It is beside `output`, where other nodes can
/// write too and where it outlives a killed job.
inline std::string get_parts_directory(const std::string& output, const std::string& run_id) {
  return output + ".parts-" + run_id;
}

}  // namespace assay::trace
