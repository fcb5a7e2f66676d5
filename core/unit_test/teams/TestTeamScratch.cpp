// Team scratch at both levels: its stated maximum, its alignment, and that no two owners share
// bytes.

#include "../common/races.hpp"
#include "../common/scratch_runs.hpp"
#include "../common/team_shapes.hpp"

namespace {

TEST(TEST_CATEGORY, team_scratch_at_the_stated_maximum) {
  for (const int level : {0, 1}) {
    const auto bytes = get_max_team_scratch_bytes(level);
    point(text("level=", level, " with the largest team"), [&] {
      ScratchRun(Teams<>(2, inspect_team_scratch_kernel(level, bytes).max_team_size.value()), level,
                 bytes)
          .launch_and_check();
    });
    point(text("level=", level, " with AUTO"),
          [&] { ScratchRun(Teams<>(2, Kokkos::AUTO), level, bytes).launch_and_check(); });
    for (const auto& [name, beyond] :
         {std::pair("one byte", bytes + 1), std::pair("a half", bytes + bytes / 2)}) {
      point(text("level=", level, " ", name, " beyond"), [&, size = beyond] {
        const ScratchRun run(Teams<>(create_disposable_instance(), 2, get_safe_team_size()), level,
                             size);
        if (attempt([&] { run.launch(); })) run.check();
      });
    }
  }
}

// The one limit that must be enforced even where more would work, so that code that exceeds it
// fails on the machine where it is written.
TEST(TEST_CATEGORY, team_scratch_level1_limit_is_enforced) {
  point("one byte beyond", [] {
    const auto policy = add_team_scratch(Teams<>(1, 1), 1, get_max_team_scratch_bytes(1) + 1);
    const bool accepted = attempt([&] { Kokkos::parallel_for(policy, EmptyTeamFunctor()); });
    expect_value<std::string>("a request above scratch_size_max(1)", "refused",
                              accepted ? "accepted" : "refused");
  });
}

/// The contention that a race between teams of `team_size` threads requires. A host backend runs
/// one team at a time if a team takes more than half of its threads.
Contention get_team_contention(int team_size) {
  const bool has_one_live_team =
      !Backend::has_blocks && team_size > 1 && 2 * team_size > Space().concurrency();
  return is_serial_backend() || has_one_live_team ? Contention::impossible
                                                  : Contention::interleaved;
}

/// The probe, whose teams keep their team scratch filled until another owner has filled its own.
struct OverlappingScratch {
  TeamScratch probe;
  OverlapControl control;
  int instance_index = -1;  ///< the owner in the control; if negative, each team is an owner

  KOKKOS_FUNCTION void operator()(const Member& team) const {
    const int owner = instance_index < 0 ? team.league_rank() : instance_index;
    probe.fill_and_read(team, [&] {
      Kokkos::single(Kokkos::PerTeam(team), [&] { control.wait_for_overlap(owner); });
    });
  }
};

struct CountingScratch {
  OverlappingScratch probe;
  KOKKOS_FUNCTION void operator()(const Member& team, int& threads) const {
    probe(team);
    ++threads;
  }
};

/// Calls `launch(policy, functor)` until its teams have overlapped, and checks each result.
template <class Launch>
void expect_private_to_teams(const Teams<>& teams, int level, std::size_t bytes,
                             const Launch& launch) {
  run_until_contended(get_team_contention(teams.team_size()), [&] {
    const ScratchRun run(teams, level, bytes);
    const OverlapLog<> log;
    launch(run.policy, OverlappingScratch{run.probe, log.get_control()});
    run.check();
    return log.has_contention(teams.league_size());
  });
}

void expect_private_to_instances(int level) {
  constexpr int league_size = 61;
  const int team_size = Backend::has_blocks ? get_safe_team_size() : 1;
  const auto instances = Kokkos::Experimental::partition_space(Space(), 1, 1, 1);
  // A host backend completes each launch before the next one starts.
  run_until_contended(Backend::has_blocks ? Contention::interleaved : Contention::impossible, [&] {
    std::vector<ScratchRun> runs;
    // Growing sizes on one instance: each launch replaces the allocation of the one before.
    for (const std::size_t bytes : {3001, 7001, 15001}) {
      for (const auto& instance : instances)
        runs.emplace_back(Teams<>(instance, league_size, team_size), level, bytes + runs.size());
    }
    const OverlapLog<> log;
    for (std::size_t index = 0; index < runs.size(); ++index) {
      Kokkos::parallel_for(
          runs[index].policy,
          OverlappingScratch{runs[index].probe, log.get_control(), int(index % instances.size())});
    }
    for (const auto& run : runs) run.check();
    return log.has_contention(runs.size() * league_size);
  });
}

TEST(TEST_CATEGORY, team_scratch_is_not_shared_between_teams) {
  // More teams than can be live at once, so that the same bytes are reused.
  const int league_size = device().is_gpu ? 2 * Space().concurrency() / 64 + 1 : 61;
  const int team_size =
      Backend::has_blocks ? get_safe_team_size() : std::max(1, get_safe_team_size() / 2);
  for (const int level : {0, 1}) {
    for (const auto& shape : make_team_shapes()) {
      for (const std::size_t bytes : {1, 1001}) {
        point(text("level=", level, " bytes=", bytes, " ", shape.get_name()), [&] {
          // First without the control, whose delay can hide a late write on a device.
          if (Backend::has_blocks)
            ScratchRun(shape.make_policy(league_size), level, bytes).launch_and_check();
          expect_private_to_teams(shape.make_policy(league_size), level, bytes,
                                  [](const Teams<>& policy, const OverlappingScratch& functor) {
                                    Kokkos::parallel_for(policy, functor);
                                  });
        });
      }
    }
    point(text("level=", level, " tagged"), [&] {
      expect_private_to_teams(Teams<>(league_size, team_size), level, 1001,
                              [](const Teams<>& policy, const OverlappingScratch& functor) {
                                Kokkos::parallel_for(Teams<Tag>(policy),
                                                     WithTag<OverlappingScratch>{functor});
                              });
    });
    point(text("level=", level, " reduce"), [&] {
      expect_private_to_teams(Teams<>(league_size, team_size), level, 1001,
                              [&](const Teams<>& policy, const OverlappingScratch& functor) {
                                int threads = 0;
                                Kokkos::parallel_reduce(policy, CountingScratch{functor}, threads);
                                expect_value("threads counted", league_size * team_size, threads);
                              });
    });
    point(text("level=", level, " on three instances"),
          [&] { expect_private_to_instances(level); });
  }
}

/// Takes per-team and per-thread bytes at both levels, fills them with the owner's id, and counts
/// bytes that have changed after a barrier and a team reduction, which uses shared memory too.
struct FourRegions {
  using value_type = int;
  int* mismatch_counts;
  OverlapControl control;

  /// Regions 0 and 1 are the team's at each level, 2 and 3 the thread's. The last is large, so that
  /// no rounding up can hide an allocation that is too small.
  KOKKOS_FUNCTION static int get_region_bytes(int region) {
    return region < 2 ? 203 : region == 2 ? 45 : 9001;
  }

  KOKKOS_FUNCTION void operator()(const Member& team, int& threads) const {
    unsigned char* regions[4];
    for (int level = 0; level < 2; ++level) {
      regions[level] =
          static_cast<unsigned char*>(team.team_scratch(level).get_shmem(get_region_bytes(level)));
      regions[2 + level] = static_cast<unsigned char*>(
          team.thread_scratch(level).get_shmem(get_region_bytes(2 + level)));
    }
    const auto for_each_byte = [&](const auto& action) {
      for (int r = 0; r < 4; ++r) {
        const auto owner_id = static_cast<unsigned char>(
            1 + r + 4 * (r < 2 ? team.league_rank() : get_thread_index(team) + 7));
        Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, get_region_bytes(r)), [&](int k) {
          if (regions[r] != nullptr)
            action(regions[r][k], owner_id, r >= 2 || k % team.team_size() == team.team_rank());
        });
      }
    };
    int* const thread_mismatch_count = mismatch_counts + get_thread_index(team);
    for (const auto* region : regions)
      Kokkos::atomic_add(thread_mismatch_count, region == nullptr ? 1000000 : 0);
    for_each_byte([](unsigned char& byte, unsigned char owner_id, bool owned) {
      if (owned) byte = owner_id;
    });
    Kokkos::single(Kokkos::PerTeam(team), [&] { control.wait_for_overlap(team.league_rank()); });
    team.team_barrier();
    int one = 1;
    team.team_reduce(Kokkos::Sum<int>(one));
    for_each_byte([&](const unsigned char& byte, unsigned char owner_id, bool) {
      if (byte != owner_id) Kokkos::atomic_add(thread_mismatch_count, 1);
    });
    team.team_barrier();
    Kokkos::single(Kokkos::PerThread(team), [&] { ++threads; });
  }

  KOKKOS_FUNCTION void operator()(const Member& team) const {
    int threads = 0;
    (*this)(team, threads);
    Kokkos::single(Kokkos::PerThread(team),
                   [&] { Kokkos::atomic_sub(mismatch_counts + get_thread_index(team), threads); });
  }
};

TEST(TEST_CATEGORY, team_scratch_regions_do_not_overlap) {
  constexpr int teams = 23;
  for (const auto& shape : make_team_shapes()) {
    auto policy = shape.make_policy(teams);
    for (const int level : {0, 1}) {
      policy.set_scratch_size(level, Kokkos::PerTeam(FourRegions::get_region_bytes(level)),
                              Kokkos::PerThread(FourRegions::get_region_bytes(2 + level)));
    }
    const auto expect_unchanged = [&](int initial_count, const auto& launch) {
      run_until_contended(get_team_contention(shape.threads), [&] {
        const Buffer<int> mismatch_counts(std::vector<int>(teams * shape.threads, initial_count));
        const OverlapLog<> log;
        launch(FourRegions{mismatch_counts.data(), log.get_control()});
        expect_each("changed bytes by thread", [](int) { return 0; }, mismatch_counts.to_host());
        return log.has_contention(teams);
      });
    };
    point("for " + shape.get_name(), [&] {
      // Each thread subtracts the initial 1.
      expect_unchanged(1,
                       [&](const FourRegions& functor) { Kokkos::parallel_for(policy, functor); });
    });
    point("reduce " + shape.get_name(), [&] {
      expect_unchanged(0, [&](const FourRegions& functor) {
        int threads = 0;
        Kokkos::parallel_reduce(policy, functor, threads);
        expect_value("threads counted", teams * shape.threads, threads);
      });
    });
  }
}

struct alignas(64) Aligned64 {
  double value;
};

template <class T>
using ScratchView =
    Kokkos::View<T*, Space::scratch_memory_space, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

/// Stores 1 plus the misalignment of views that each follow an odd number of bytes.
struct AlignedViews {
  int level;
  int odd_bytes;
  int* results;

  template <class T>
  KOKKOS_FUNCTION int get_misalignment(const Space::scratch_memory_space& scratch) const {
    const ScratchView<char> odd(scratch, odd_bytes);
    const ScratchView<T> view(scratch, 5);
    return odd.data() == nullptr || view.data() == nullptr
               ? 1000
               : reinterpret_cast<std::uintptr_t>(view.data()) % alignof(T);
  }

  template <class... T>
  std::size_t get_required_bytes() const {
    return ((ScratchView<char>::shmem_size(odd_bytes) + ScratchView<T>::shmem_size(5)) + ...);
  }

  KOKKOS_FUNCTION void operator()(const Member& team) const {
    int sum = 1 + get_misalignment<double>(team.team_scratch(level));
    sum += get_misalignment<Aligned64>(team.team_scratch(level));
    sum += get_misalignment<double>(team.thread_scratch(level));
    store_for_thread(team, results, sum);
  }
};

/// Requests level 0 through the legacy member function.
struct TeamShmemSizeFunctor : TeamScratch {
  std::size_t team_shmem_size(int /*team_size*/) const { return bytes; }
};

TEST(TEST_CATEGORY, team_scratch_views_are_aligned_and_fit) {
  for (const auto& shape : make_team_shapes()) {
    for (const int level : {0, 1}) {
      point(text("level=", level, " ", shape.get_name()), [&] {
        for (const int odd_bytes : {3, 19, 35, 51}) {
          const Buffer<int> results(5 * shape.threads);
          const AlignedViews views{level, odd_bytes, results.data()};
          Kokkos::parallel_for(
              shape.make_policy(5).set_scratch_size(
                  level, Kokkos::PerTeam(views.get_required_bytes<double, Aligned64>()),
                  Kokkos::PerThread(views.get_required_bytes<double>())),
              views);
          expect_each(
              text("after ", odd_bytes, " bytes, 1 + misalignment by thread"),
              [](int) { return 1; }, results.to_host());
        }
      });
    }
  }
  point("team_shmem_size", [] {
    const Buffer<TeamScratch::result_type> checksums(5);
    const TeamScratch probe{checksums.data(), 0, 30001};
    Kokkos::parallel_for(Teams<>(5, get_safe_team_size()), TeamShmemSizeFunctor{probe});
    expect_reference(probe, checksums);
  });
}

}  // namespace
