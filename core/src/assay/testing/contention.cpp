#include <assay/testing/contention.hpp>

#include <unistd.h>

#include <algorithm>
#include <chrono>

#include <assay/results/case_status.hpp>
#include <assay/runner/events.hpp>
#include <assay/runner/settings.hpp>
#include <assay/runner/worker.hpp>
#include <assay/support/concat.hpp>
#include <assay/testing/thread_affinity.hpp>

namespace assay::harness {
namespace {

bool has_retry_timed_out = false;

void skip_as_not_tested(const char* reason) {
  runner::send_event(runner::Event::skip, support::concat(results::not_tested_prefix, reason));
}

/// Returns at most a quarter of the point's timeout. After one expiry contention is unlikely on
/// this machine, so the remaining points of the case get a short timeout.
std::chrono::milliseconds get_retry_timeout() {
  constexpr int first_timeout_ms = 8000;
  constexpr int later_timeout_ms = 100;
  return std::chrono::milliseconds(
      has_retry_timed_out
          ? later_timeout_ms
          : std::min(first_timeout_ms, 250 * runner::get_settings().timeout_seconds));
}

}  // namespace

void run_until_contended(Contention required, const std::function<bool()>& trial) {
  const auto run_trial = [&] { return trial() || runner::has_point_failed(); };
  if (run_trial() || required == Contention::impossible) return;

  const bool needs_cpus = required == Contention::parallel_on_host;
  const ThreadAffinityGuard affinity;
  if (needs_cpus && affinity.has_single_cpu())
    return skip_as_not_tested("no contention, because the process has only one CPU");

  const auto deadline = std::chrono::steady_clock::now() + get_retry_timeout();
  for (int retry = 0; std::chrono::steady_clock::now() < deadline; ++retry) {
    // Under load the scheduler can keep all threads of a process on one CPU.
    if (needs_cpus) affinity.spread_threads(getpid() + retry);
    if (run_trial()) return;
  }
  has_retry_timed_out = true;
  skip_as_not_tested("no contention, the unsynchronised control lost too few updates");
}

}  // namespace assay::harness
