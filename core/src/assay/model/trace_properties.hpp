#pragma once

/// The names of the environment properties that record the origin and completeness of a trace.
namespace assay::trace_properties {

inline constexpr const char* prefix = "trace.";

// In the report of one process, and summarized in a merged report.
inline constexpr const char* program = "trace.program";
inline constexpr const char* processes = "trace.processes";  ///< the number traced
inline constexpr const char* finished = "trace.finished";    ///< the number that finalized
inline constexpr const char* ranks = "trace.ranks";          ///< the number started by MPI or Slurm
inline constexpr const char* rank = "trace.rank";            ///< only if all processes have it
inline constexpr const char* problem = "trace.problem";      ///< why launches are missing
inline constexpr const char* exit_status = "trace.exit_status";
/// The value of `exit_status` until the process calls `exit`.
inline constexpr const char* unknown_status = "unknown";

// In the report of one process. A merged report has them in `records`.
inline constexpr const char* id = "trace.id";    ///< random; a copy of the file has the same
inline constexpr const char* run = "trace.run";  ///< shared by the processes of one run
inline constexpr const char* pid = "trace.pid";
inline constexpr const char* forked = "trace.forked";          ///< a fork of a traced process
inline constexpr const char* build_id = "trace.build_id";      ///< of the executable
inline constexpr const char* job = "trace.job";                ///< the scheduler's allocation
inline constexpr const char* step = "trace.step";              ///< one call of mpirun or srun
inline constexpr const char* start_time = "trace.start_time";  ///< milliseconds since the epoch
inline constexpr const char* end_time = "trace.end_time";
inline constexpr const char* kokkos_version = "trace.kokkos_version";

// Only in the record of `assay trace` itself.
inline constexpr const char* command = "trace.command";  ///< the file name that it executed
inline constexpr const char* signal = "trace.signal";    ///< that killed the command
inline constexpr const char* arguments_hash = "trace.arguments_hash";
/// The number of consecutive runs with this rank count that wrote the output file.
inline constexpr const char* generation = "trace.generation";

/// In a merged report: one line for each process and for each `assay trace`.
inline constexpr const char* records = "trace.records";

}  // namespace assay::trace_properties
