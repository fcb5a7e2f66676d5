#include "bench.hpp"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <fstream>
#include <map>

#include <assay/tuning/number_format.hpp>
#include <assay/tuning/percentiles.hpp>

namespace assay::bench {

using support::concat;

namespace {

/// All level-3 caches together. Not sysconf: on AMD, what that counts depends on the C library.
double read_l3_cache_bytes() {
  std::map<std::string, double> kibibytes;  // by the processors that share the cache
  for (int cpu = 0; cpu < sysconf(_SC_NPROCESSORS_CONF); ++cpu) {
    const auto directory = concat("/sys/devices/system/cpu/cpu", cpu, "/cache/index3/");
    std::string shared_cpus;
    std::ifstream(directory + "shared_cpu_list") >> shared_cpus;
    std::ifstream(directory + "size") >> kibibytes[shared_cpus];
  }
  double bytes = 0;
  for (const auto& [shared_cpus, size] : kibibytes) bytes += 1024 * size;
  return bytes;
}

/// On a GPU an array is 453 MB; on a processor, about four times a last cache of up to 256 MiB.
int choose_default_side(const Device& device) {
  if (device.is_gpu) return 384;
  const double cache_doubles = read_l3_cache_bytes() / sizeof(double);
  // An odd multiple of 8, because powers of two make a processor's cache sets collide.
  return std::clamp(int(std::cbrt(4 * cache_doubles)), 256, 512) / 16 * 16 + 8;
}

std::string format_variant_name(const Group& group, const std::string& variant) {
  return concat(group.prefix, group.prefix.empty() || variant.empty() ? "" : " ", variant);
}

/// The variant that runs the winner of `advice`. Without a winner it launches nothing, and so fails
/// verification.
Variant make_winner_variant(const char* name, const Advice& advice, tuning::TuningTarget& target) {
  if (!advice.winner) return {name, [] {}, advice.reason};
  return {name, target.dispatch(*advice.winner),
          concat(to_string(*advice.winner), ": ", advice.reason)};
}

}  // namespace

Bench::Bench(const Backend& backend, const Settings& settings)
    : m_backend(backend),
      m_settings(settings),
      m_side(settings.side > 0 ? settings.side : choose_default_side(backend.device())) {}

bool Bench::is_selected(const std::string& probe) const {
  return std::count(m_settings.probes.begin(), m_settings.probes.end(), probe) > 0;
}

/// Runs and verifies `variant`. Returns an error message, or an empty string on success.
std::string Bench::run_once(const Variant& variant, const Result& result, double& seconds) const
    try {
  using Clock = std::chrono::steady_clock;
  result.out.clear();
  if (result.is_correct()) return "the output equals the expected result before the run";
  const auto start = Clock::now();
  variant.run();
  m_backend.fence();
  seconds = std::chrono::duration<double>(Clock::now() - start).count();
  if (auto error = m_backend.take_error(); !error.empty()) return error;
  return result.is_correct() ? "" : "the output differs from the host reference";
} catch (const std::exception& error) {
  m_backend.take_error();
  return error.what();
}

void Bench::measure(const Group& group, const Result& result, std::vector<Variant> variants) {
  std::erase_if(variants, [](const Variant& variant) { return !variant.run; });
  const int rounds = m_settings.quick ? 3 : 11;
  std::vector<std::vector<double>> samples(variants.size());
  std::vector<std::string> errors(variants.size());
  for (int round = 0; round <= rounds; ++round) {
    for (std::size_t offset = 0; offset < variants.size(); ++offset) {
      const auto v = (round + offset) % variants.size();
      double seconds = 0;
      if (errors[v].empty()) errors[v] = run_once(variants[v], result, seconds);
      if (round > 0) samples[v].push_back(seconds / group.repeats);  // the first loads the code
    }
  }

  std::optional<double> native_seconds;
  for (std::size_t v = 0; v < variants.size(); ++v) {
    if (variants[v].name == "native" && errors[v].empty())
      native_seconds = tuning::compute_percentiles(samples[v]).median;
  }
  for (std::size_t v = 0; v < variants.size(); ++v) {
    model::Timing timing{.probe = group.probe,
                         .variant = format_variant_name(group, variants[v].name),
                         .backend = m_settings.backend,
                         .verified = errors[v].empty(),
                         .note = variants[v].note};
    if (timing.verified) {
      const auto [low, median, high] = tuning::compute_percentiles(samples[v]);
      timing.seconds = median;
      timing.low_seconds = low;
      timing.high_seconds = high;
      if (native_seconds && variants[v].name != "native")
        timing.native_ratio = median / *native_seconds;
    } else {
      timing.note = concat(errors[v], timing.note.empty() ? "" : "; ", timing.note);
    }
    m_rows.push_back({timing, group.bytes, group.operations});
  }
}

void Bench::measure_advised(const Group& group, const Result& result, tuning::TuningTarget& target,
                            const std::function<void()>& native) {
  SweepOptions options{.reset = [&] { result.out.clear(); },
                       .check = [&] { return result.is_correct(); }};
  const auto& given = target.get_problem().given;
  Comparison comparison{.kernel = concat(group.probe, " ", group.prefix),
                        .quick = tuning::search(target, options)};
  std::vector<Variant> variants{{"kokkos", target.dispatch(given), to_string(given)},
                                make_winner_variant("advised", comparison.quick, target)};
  if (!m_settings.sweeps) {
    variants.push_back({"native", native});
    return measure(group, result, variants);
  }

  options.exhaustive = true;
  comparison.exhaustive = tuning::search(target, options);
  variants.push_back(make_winner_variant("exhaustive", comparison.exhaustive, target));
  const auto first = m_rows.size();
  measure(group, result, variants);
  comparison.default_seconds = m_rows[first].timing.seconds;
  comparison.advised_seconds = m_rows[first + 1].timing.seconds;
  comparison.exhaustive_seconds = m_rows[first + 2].timing.seconds;
  m_comparisons.push_back(comparison);
}

std::vector<Row> Bench::get_rows() const {
  double copy_bandwidth = 0;
  for (const auto& [timing, bytes, operations] : m_rows) {
    if (timing.probe != "copy" || !timing.seconds) continue;
    copy_bandwidth = std::max(copy_bandwidth, bytes / *timing.seconds);
  }
  auto rows = m_rows;
  for (auto& [timing, bytes, operations] : rows) {
    if (copy_bandwidth > 0 && bytes > 0 && timing.seconds) {
      timing.copy_share = bytes / *timing.seconds / copy_bandwidth;
    }
  }
  return rows;
}

}  // namespace assay::bench
