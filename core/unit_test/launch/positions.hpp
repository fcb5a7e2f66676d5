#pragma once

#include "../common/team_shapes.hpp"

namespace {

template <int Rank>
struct RecordPosition {
  Position* positions;
  KOKKOS_FUNCTION void operator()(int64_t slot) const {
    positions[slot] = Backend::position<Rank>();
  }
};

/// Marks the league-wide index of each vector lane and calls `work` with it.
template <class Work>
struct LaneVisitor {
  int lanes;
  Visits visits;
  Work work;

  KOKKOS_FUNCTION void operator()(const Member& team) const {
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, lanes), [&](int lane) {
      const int slot = get_thread_index(team) * lanes + lane;
      if (visits.mark(slot)) work(slot);
    });
  }
};

}  // namespace
