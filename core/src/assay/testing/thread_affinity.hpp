#pragma once

#include <sched.h>

#include <filesystem>
#include <string>
#include <vector>

namespace assay::harness {

/// Saves the CPU affinity of each thread of this process, and restores it on destruction.
class ThreadAffinityGuard {
 public:
  ThreadAffinityGuard() {
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator("/proc/self/task", error)) {
      Thread thread{.id = std::stoi(entry.path().filename().string()), .cpus = {}};
      if (sched_getaffinity(thread.id, sizeof thread.cpus, &thread.cpus) == 0)
        m_threads.push_back(thread);
    }
  }
  ThreadAffinityGuard(const ThreadAffinityGuard&) = delete;
  ThreadAffinityGuard& operator=(const ThreadAffinityGuard&) = delete;
  ~ThreadAffinityGuard() {
    for (const auto& thread : m_threads)
      sched_setaffinity(thread.id, sizeof thread.cpus, &thread.cpus);
  }

  /// Whether the saved affinities confine all threads to the same CPU.
  bool has_single_cpu() const {
    cpu_set_t cpus{};
    for (const auto& thread : m_threads) CPU_OR(&cpus, &cpus, &thread.cpus);
    return CPU_COUNT(&cpus) == 1;
  }

  /// Pins the threads round-robin, each within its saved affinity, from the CPU with index
  /// `offset`.
  void spread_threads(int offset) const {
    for (const auto& thread : m_threads) {
      int remaining = offset++ % CPU_COUNT(&thread.cpus);
      int cpu = 0;
      while (!CPU_ISSET(cpu, &thread.cpus) || remaining-- > 0) ++cpu;
      cpu_set_t selected{};
      CPU_SET(cpu, &selected);
      sched_setaffinity(thread.id, sizeof selected, &selected);
    }
  }

 private:
  struct Thread {
    pid_t id;
    cpu_set_t cpus;
  };
  std::vector<Thread> m_threads;
};

}  // namespace assay::harness
