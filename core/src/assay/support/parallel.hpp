#pragma once

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace assay::support {

/// Returns the number of cores that this process may use, up to 16.
inline int get_default_thread_count() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? std::min(CPU_COUNT(&cores), 16) : 1;
}

/// Calls `work(index, thread)` for each index below `count`, in ascending order, on up to
/// `thread_count` threads. Rethrows the exception of the lowest index after all calls return.
template <class Work>
void for_each_index(std::size_t count, int thread_count, const Work& work) {
  std::atomic<std::size_t> next_index = 0;
  std::mutex mutex;
  std::exception_ptr failure;
  auto failed_index = count;
  const auto run_worker = [&](int thread) {
    for (std::size_t index = 0; (index = next_index++) < count;) {
      try {
        work(index, thread);
      } catch (...) {
        const std::lock_guard lock(mutex);
        if (index < failed_index) failure = std::current_exception();
        failed_index = std::min(index, failed_index);
      }
    }
  };
  std::vector<std::thread> workers;
  try {
    for (int thread = 1;
         thread < thread_count && next_index + 1 < count && workers.size() + 1 < count; ++thread) {
      workers.emplace_back(run_worker, thread);
    }
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): login nodes cap threads
  }
  run_worker(0);
  for (auto& worker : workers) worker.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace assay::support
