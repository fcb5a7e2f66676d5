// Interoperability of Kokkos with the operating system's threads and memory.

#include <pthread.h>

#include <set>

#include "../common/native_support.hpp"

namespace {

struct RecordThread {
  pthread_t* threads;
  KOKKOS_FUNCTION void operator()([[maybe_unused]] const Member& team) const {
    KOKKOS_IF_ON_HOST((threads[team.team_rank()] = pthread_self();))
  }
};

TEST(TEST_CATEGORY, native_team_has_a_thread_for_each_rank) {
  std::vector<pthread_t> threads(get_safe_team_size());
  Kokkos::parallel_for(Teams<>(1, threads.size()), RecordThread{threads.data()});
  Space().fence();
  std::set<pthread_t> distinct(threads.begin(), threads.end());
  distinct.erase(pthread_t{});
  expect_value("distinct threads", threads.size(), distinct.size());
}

TEST(TEST_CATEGORY, native_pointer_in_unmanaged_view) {
  std::vector<int> cells(10007);
  int count = 0;
  Kokkos::parallel_reduce(Range<>(0, cells.size()),
                          FillAndCountCells{UnmanagedInts(cells.data(), cells.size())}, count);
  expect_value("cells counted", int(cells.size()), count);
  expect_each("cells", [](int i) { return i + 1; }, cells);
}

}  // namespace
