#pragma once

#include <unistd.h>

#include <array>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>

#include <assay/model/node.hpp>
#include <assay/model/trace_properties.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/environment.hpp>
#include <assay/trace/settings.hpp>

// The properties that distinguish one process's report from those of other ranks, jobs and runs.
namespace assay::trace {

/// The index of this process among those that mpirun or srun started.
struct Rank {
  std::uint32_t index;
  std::uint32_t count;  ///< 0 if unknown
};

/// Reads the rank from the launcher's environment variables. Empty for a single process.
inline std::optional<Rank> find_own_rank() {
  constexpr std::array<std::array<const char*, 2>, 7> launchers{
      {{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
       {"PMI_RANK", "PMI_SIZE"},
       {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE"},
       {"FLUX_TASK_RANK", "FLUX_JOB_SIZE"},
       {"PALS_RANKID", ranks_variable},
       {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
       {"PMIX_RANK", ranks_variable}}};
  const auto get_number = [](const char* name) -> std::uint32_t {
    return std::strtoul(support::get_environment_variable(name).c_str(), nullptr, 10);
  };
  std::optional<Rank> rank;
  for (const auto& [index, count] : launchers) {
    if (support::get_environment_variable(index).empty()) continue;
    if (get_number(count) > 0) {
      // A step of one task may be the shell or the daemon in which another launcher runs.
      if (!rank || get_number(count) > 1) rank = {get_number(index), get_number(count)};
      break;
    }
    // Slurm gives a batch script a rank too, but no count of a step's tasks.
    if (!rank && index != std::string_view("SLURM_PROCID"))
      rank = {get_number(index), get_number(ranks_variable)};
  }
  return rank && rank->count == 1 ? std::nullopt : rank;
}

inline std::string get_host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

/// Milliseconds since the epoch.
inline std::string get_timestamp() {
  using namespace std::chrono;
  return support::concat(
      duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count());
}

/// 16 hexadecimal digits.
inline std::string make_random_id() {
  unsigned long long value = 0;
  if (getentropy(&value, sizeof value) != 0)
    value = std::chrono::system_clock::now().time_since_epoch().count() * 4'194'319ULL + getpid();
  std::array<char, 17> digits{};
  std::snprintf(digits.data(), digits.size(), "%016llx", value);
  return digits.data();
}

/// Adds the launcher's own id of this launch if it has one: a scheduler's variables need not reach
/// every rank of it, nor be the same in all.
inline void add_job_properties(model::Environment& properties) {
  const auto add_first = [&](const char* property, std::initializer_list<const char*> variables) {
    for (const auto* name : variables) {
      if (const auto value = support::get_environment_variable(name); !value.empty())
        return properties.try_emplace(property, value.substr(0, 200)).second;
    }
    return false;
  };
  if (add_first(trace_properties::step, {"PMIX_NAMESPACE", "OMPI_MCA_ess_base_jobid", "PMI_JOBID",
                                         "PMI_KVSNAME", "PALS_APID", "FLUX_JOB_ID"}))
    return;
  add_first(trace_properties::job, {"SLURM_JOB_ID", "SLURM_JOBID", "PBS_JOBID", "LSB_JOBID"});
  if (!add_first(trace_properties::step, {"SLURM_STEP_ID", "SLURM_STEPID"})) return;
  if (const auto restarts = support::get_environment_variable("SLURM_RESTART_COUNT");
      !restarts.empty())
    support::append(properties[trace_properties::step], " after restart ", restarts.substr(0, 20));
}

/// A new id, the start time, and the rank and job of this process.
inline model::Environment describe_origin() {
  model::Environment properties{{trace_properties::id, make_random_id()},
                                {trace_properties::pid, support::concat(getpid())},
                                {trace_properties::start_time, get_timestamp()}};
  if (const auto rank = find_own_rank()) {
    properties[trace_properties::rank] = support::concat(rank->index);
    if (rank->count > 0) properties[trace_properties::ranks] = support::concat(rank->count);
    add_job_properties(properties);
  }
  return properties;
}

}  // namespace assay::trace
