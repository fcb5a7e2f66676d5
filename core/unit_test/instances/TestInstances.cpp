// Several instances, several host threads, and fences.

#include <atomic>
#include <thread>

#include "../common/races.hpp"
#include "../common/shapes.hpp"
#include "../common/sized_runs.hpp"
#include "../common/slow_kernel.hpp"

namespace {

std::vector<Space> create_instances() {
  const auto instances = Kokkos::Experimental::partition_space(Space(), 1, 1, 1);
  return {instances.begin(), instances.end()};
}

/// Suspends a host kernel partway, so that other host threads dispatch meanwhile, even on one CPU.
KOKKOS_INLINE_FUNCTION void sleep_partway(int64_t index) {
  if (index == 1000) probes::sleep_on_host();
}

struct AddOne {
  int64_t* values;
  KOKKOS_FUNCTION void operator()(int64_t i) const {
    sleep_partway(i);
    values[i] += 1;
  }
  KOKKOS_FUNCTION void operator()(int64_t /*i*/, int& sum) const { sum += 1; }
};

struct SumValues {
  using value_type = int64_t;
  const int64_t* values;
  KOKKOS_FUNCTION void add_term(int64_t i, int64_t& sum) const {
    sleep_partway(i);
    sum += values[i];
  }
};

enum class Work { each, range_sum, mdrange_sum, team_sum, scan, sized_functor };
constexpr const char* work_names[] = {"for",         "reduce range", "reduce mdrange",
                                      "reduce team", "scan",         "large functor"};

/// Work for one host thread or one instance. The constructor allocates and `check` verifies, so
/// that only the dispatches run concurrently.
class Job {
 public:
  Job(Work work, int index)
      : m_work(work),
        m_n(20011 + 1000 * index),
        m_values(m_n),
        m_prefixes(m_n),
        m_log(m_n),
        m_sums(get_round_count()),
        m_sized(index) {}

  static int get_round_count() { return full_tier() ? 400 : 40; }

  /// Each round adds 1 to all values, and then sums them on the same instance without a fence.
  void run_round(const Space& instance, int round) {
    Kokkos::parallel_for(Range<>(instance, 0, m_n), AddOne{m_values.data()});
    const SumValues body{m_values.data()};
    const auto sum_over = [&]<class Shape>(Shape) {
      Kokkos::parallel_reduce(Shape::make_policy(m_n, instance), make_functor<Shape>(body, m_log),
                              m_sums[round]);
    };
    if (m_work == Work::range_sum) sum_over(OverRange<>());
    if (m_work == Work::mdrange_sum) sum_over(OverMDRange<>());
    if (m_work == Work::team_sum) sum_over(OverTeams<>());
    if (m_work == Work::scan) {
      Kokkos::parallel_scan(Range<>(instance, 0, m_n),
                            PrefixSums<SumValues>{body, m_log.visits(), m_prefixes.data()},
                            m_sums[round]);
    }
    if (m_work == Work::sized_functor)
      Kokkos::parallel_for(Range<>(instance, 0, m_sized.count), m_sized.functor);
  }

  void check() const {
    expect_each("values", [](int) { return get_round_count(); }, m_values.to_host());
    if (m_work == Work::sized_functor) m_sized.expect_intact();
    if (m_work == Work::each || m_work == Work::sized_functor) return;
    expect_each("sum by round", [&](int round) { return m_n * (round + 1); }, m_sums);
    if (m_work == Work::scan)
      expect_each(
          "prefixes", [](int64_t i) { return i * get_round_count(); }, m_prefixes.to_host());
  }

 private:
  Work m_work;
  int64_t m_n;
  Buffer<int64_t> m_values, m_prefixes;
  VisitLog m_log;
  std::vector<int64_t> m_sums;
  SizedRun<medium_functor_bytes> m_sized;
};

/// `run(jobs)` runs all rounds and returns whether they had contention.
template <class Run>
void for_each_work(Contention required, const Run& run) {
  for (int work = 0; work <= int(Work::sized_functor); ++work) {
    point(work_names[work], [&] {
      run_until_contended(required, [&] {
        std::vector<Job> jobs{Job(Work(work), 0), Job(Work(work), 1), Job(Work(work), 2)};
        const bool had_contention = run(jobs);
        for (const auto& job : jobs) job.check();
        return had_contention;
      });
    });
  }
}

/// Returns whether enough rounds overlapped with a round of another thread.
bool run_on_threads(std::vector<Job>& jobs, const std::vector<Space>& instances) {
  const OverlapLog<Kokkos::DefaultHostExecutionSpace> log;
  const auto control = log.get_control();
  std::atomic<std::size_t> arrival_count = 0;
  std::vector<std::thread> threads;
  threads.reserve(jobs.size());
  for (std::size_t k = 0; k < jobs.size(); ++k) {
    threads.emplace_back([&, k] {
      for (int round = 0; round < Job::get_round_count(); ++round) {
        // Without this barrier, an unfair lock lets one thread run all its rounds alone.
        ++arrival_count;
        while (arrival_count < jobs.size() * (round + 1)) std::this_thread::yield();
        control.write_owner(k);
        jobs[k].run_round(instances[k], round);
        control.check_overwritten(k);
      }
    });
  }
  for (auto& thread : threads) thread.join();
  return log.has_contention(jobs.size() * Job::get_round_count());
}

#define SKIP_WITHOUT_THREAD_SAFETY()                \
  if (std::string_view(Space::name()) == "Threads") \
  GTEST_SKIP() << "the Threads backend takes work only from the thread that started it"

TEST(TEST_CATEGORY, several_instances_from_one_thread) {
  // This tests the order of dispatches: one thread makes them all, and each reduction blocks it.
  for_each_work(Contention::impossible, [](std::vector<Job>& jobs) {
    const auto instances = create_instances();
    for (int round = 0; round < Job::get_round_count(); ++round) {
      for (std::size_t k = 0; k < jobs.size(); ++k) jobs[k].run_round(instances[k], round);
    }
    return false;
  });
}

TEST(TEST_CATEGORY, several_threads_on_their_own_instances) {
  SKIP_WITHOUT_THREAD_SAFETY();
  for_each_work(Contention::interleaved,
                [](std::vector<Job>& jobs) { return run_on_threads(jobs, create_instances()); });
}

TEST(TEST_CATEGORY, several_threads_on_one_instance) {
  SKIP_WITHOUT_THREAD_SAFETY();
  for_each_work(Contention::interleaved, [](std::vector<Job>& jobs) {
    return run_on_threads(jobs, std::vector<Space>(jobs.size()));
  });
}

TEST(TEST_CATEGORY, fences_wait_for_kernels) {
#ifdef KOKKOS_HAS_SHARED_HOST_PINNED_SPACE
  using Pinned = Kokkos::View<std::uint64_t*, Kokkos::SharedHostPinnedSpace>;
  const auto check_wait = [](const char* name, const auto& synchronize) {
    for (const bool is_default : {true, false}) {
      point(text(name, is_default ? " on the default instance" : " on a new instance"), [&] {
        const Space instance = is_default ? Space() : create_instances()[1];
        // A host backend completes the kernel before the launch returns.
        const auto required =
            Backend::has_blocks ? Contention::interleaved : Contention::impossible;
        run_until_contended(required, [&] {
          const Pinned cells("cells", SlowKernel::count);
          Kokkos::fence();
          const SlowKernel kernel{cells.data()};
          kernel.launch(instance);
          // The control is the same read without synchronisation.
          const bool was_running = *static_cast<volatile std::uint64_t*>(cells.data()) == 0;
          synchronize(instance);
          kernel.expect_finished({cells.data(), cells.data() + SlowKernel::count});
          return was_running;
        });
      });
    }
  };
  check_wait("instance fence", [](const Space& instance) { instance.fence(); });
  check_wait("global fence", [](const Space&) { Kokkos::fence(); });
  check_wait("reduction into a scalar", [](const Space& instance) {
    int sum = 0;
    Kokkos::parallel_reduce(Range<>(instance, 0, 1), AddOne(), sum);
  });
#else
  not_built("this Kokkos has no SharedHostPinnedSpace");
#endif
}

}  // namespace
