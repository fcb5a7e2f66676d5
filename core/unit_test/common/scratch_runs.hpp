#pragma once

#include <assay/inspect/inspect.hpp>
#include <assay/probes/team_scratch.hpp>

#include "probe_runs.hpp"

namespace {

using probes::TeamScratch;

inline Teams<> add_team_scratch(Teams<> policy, int level, std::size_t bytes) {
  return policy.set_scratch_size(level, Kokkos::PerTeam(bytes));
}

/// A launch of the TeamScratch probe. Its checksums also detect a team that ran twice or never.
struct ScratchRun {
  Teams<> policy;
  Buffer<TeamScratch::result_type> checksums;
  TeamScratch probe;

  ScratchRun(const Teams<>& teams, int level, std::size_t bytes)
      : policy(add_team_scratch(teams, level, bytes)),
        checksums(teams.league_size()),
        probe{checksums.data(), level, bytes} {}

  void launch() const { Kokkos::parallel_for(policy, probe); }
  void check() const { expect_reference(probe, checksums); }
  void launch_and_check() const {
    launch();
    check();
  }
};

inline Kernel inspect_team_scratch_kernel(int level, std::size_t bytes) {
  return inspect_for(add_team_scratch(Teams<>(1, 1), level, bytes), TeamScratch{}).kernels.at(0);
}

inline std::size_t get_max_team_scratch_bytes(int level) {
  const auto kernel = inspect_team_scratch_kernel(level, 0);
  return (level == 0 ? kernel.max_team_scratch_level0_bytes : kernel.max_team_scratch_level1_bytes)
      .value();
}

}  // namespace
