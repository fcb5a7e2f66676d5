#include <assay/diff/launch_diff.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <assay/diff/spill_regression.hpp>
#include <assay/results/launches.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/text.hpp>

namespace assay::diff {

using model::LaunchStatistics;
using model::Report;
using results::LaunchTotal;
using support::concat;

namespace {

// A trace has one sample for each label, so the noise tolerance is fixed. Host times include
// scheduling and the start of threads; device times do not.
constexpr double relative_time_noise = 0.1;
constexpr double host_noise_seconds = 1e-3;
constexpr double device_noise_seconds = 1e-5;

using LabelTotals = std::map<std::string_view, LaunchTotal>;

void add_unique_text(Change& change, std::string_view text) {
  if (text.empty() || change.description.find(text) != change.description.npos) return;
  change.add_text(text);
}

void add_consequence(Change& change, bool is_regression, std::string_view text) {
  add_unique_text(change, text);
  change.fails |= is_regression;
  change.kind = change.fails ? Change::Kind::worse : Change::Kind::better;
}

void add_metric_regression(Change& change, std::span<const std::string_view> keys,
                           std::string_view text) {
  add_consequence(change, true, text);
  for (const auto key : keys) change.add_regressed_metric(key);
}

const LaunchStatistics* find_first_failed(const LaunchTotal& total) {
  const auto found = std::ranges::find_if(total.rows, &LaunchStatistics::failed);
  return found == total.rows.end() ? nullptr : *found;
}

void compare_failures(const LaunchTotal& before, const LaunchTotal& after, Change& change) {
  const auto count_failures = [](const LaunchTotal& total) {
    LaunchTotal failed;
    for (const auto* row : total.rows) {
      if (row->failed()) failed.add(*row);
    }
    return failed.count;
  };
  const auto from = count_failures(before);
  const auto to = count_failures(after);
  if (to > 0) {
    const auto& row = *find_first_failed(after);
    const auto text = concat("failed launches ", from, " -> ", to, " (",
                             row.cause.empty() ? row.error : row.cause, ")");
    to > from ? add_consequence(change, true, text) : add_unique_text(change, text);
  } else if (from > 0) {
    add_consequence(change, false, "its launches no longer fail");
  }
  const auto has_launch = [](const LaunchStatistics* row) { return row->succeeded.has_value(); };
  if (std::ranges::any_of(before.rows, has_launch) && std::ranges::none_of(after.rows, has_launch))
    add_consequence(change, true, "no longer launches a kernel");
}

/// Each kernel that ran, once for each block size and occupancy.
std::vector<Kernel> collect_kernels(const LaunchTotal& total) {
  std::vector<Kernel> kernels;
  for (const auto* row : total.rows) {
    if (row->succeeded != true || row->kernel.symbol.empty()) continue;
    auto kernel = results::get_launched_kernel(*row);
    if (std::ranges::count(kernels, kernel) == 0) kernels.push_back(std::move(kernel));
  }
  return kernels;
}

bool has_kernel_named(const std::vector<Kernel>& kernels, const std::string& name) {
  return std::ranges::count(kernels, name, &Kernel::name) > 0;
}

/// Compares each of `new_kernels` with the closest of `old_kernels`. That has the same name if
/// there is one, or else a name that was removed, so a renamed functor or a renumbered lambda is
/// followed.
void compare_label_kernels(const std::vector<Kernel>& old_kernels,
                           const std::vector<Kernel>& new_kernels, Change& change) {
  if (old_kernels.empty()) return;
  for (const auto& kernel : new_kernels) {
    const auto closest = std::ranges::min_element(old_kernels, {}, [&](const Kernel& candidate) {
      const auto comparison = compare_kernels(candidate, kernel);
      return std::tuple(
          candidate.name != kernel.name, has_kernel_named(new_kernels, candidate.name),
          !comparison.description.empty(),
          candidate.preferred_block_size != kernel.preferred_block_size, !comparison.fails);
    });
    const auto kernel_change = compare_kernels(*closest, kernel);
    change.consequence = std::max(change.consequence, kernel_change.consequence);
    kernel_change.kind == Change::Kind::changed
        ? add_unique_text(change, kernel_change.description)
        : add_consequence(change, kernel_change.fails, kernel_change.description);
    for (const auto key : kernel_change.regressed_metrics) change.add_regressed_metric(key);
  }
}

bool has_successful_launch(const LaunchTotal& total) {
  return std::ranges::any_of(total.rows, [](const auto* row) { return row->succeeded == true; });
}

bool runs_on_device(const LaunchTotal& total) {
  return std::ranges::any_of(total.rows,
                             [](const auto* row) { return !row->kernel.symbol.empty(); });
}

/// Returns whether both sides have a time. With `require_times`, a label without one fails.
bool compare_times(const LaunchTotal& before, const LaunchTotal& after, bool gate_on_time,
                   bool require_times, Change& change) {
  constexpr std::array<std::string_view, 1> time_key{"seconds"};
  const auto from = before.seconds();
  const auto to = after.seconds();
  if (!from || !to) {
    if (gate_on_time && from) {
      add_metric_regression(change, time_key, "no longer has a time");
    } else if (require_times && has_successful_launch(before) && has_successful_launch(after)) {
      add_metric_regression(change, time_key,
                            "time not compared: the old trace has none for this label");
    }
    return false;
  }
  const double noise_seconds = runs_on_device(after) ? device_noise_seconds : host_noise_seconds;
  // Fewer launches must not hide slower ones.
  const double expected = after.count < before.count ? *from * after.count / before.count : *from;
  const bool is_slower = *to - expected > std::max(relative_time_noise * expected, noise_seconds);
  const auto text =
      concat("time ", support::format_duration(*from), " -> ", support::format_duration(*to));
  if (gate_on_time && is_slower) {
    add_metric_regression(change, time_key, *to > *from ? text : text + ", slower for each launch");
  } else if (!change.description.empty() || std::abs(*to - *from) > relative_time_noise * *from) {
    add_unique_text(change, text);
  }
  return true;
}

/// The kernels of the old trace from which those of a new label may derive.
class Predecessors {
 public:
  Predecessors(const LabelTotals& before, const LabelTotals& after) {
    for (const auto& [label, total] : before) {
      const bool is_lost = !after.contains(label);
      for (const auto& kernel : collect_kernels(total)) {
        m_memory_by_name[kernel.name].try_emplace(get_private_memory(kernel), label);
        if (!is_lost) continue;
        m_lost_memory.try_emplace(get_private_memory(kernel), label);
        auto& kernels = m_lost_by_name[kernel.name];
        if (std::ranges::count(kernels, kernel) == 0) kernels.push_back(kernel);
      }
    }
  }

  /// A kernel that a lost label had is compared in full. Any other kernel that may spill is
  /// compared, in its private memory alone, with those of the same name or else with every lost
  /// kernel.
  void compare(const Kernel& kernel, Change& change) const {
    if (const auto lost = m_lost_by_name.find(kernel.name); lost != m_lost_by_name.end())
      return compare_label_kernels(lost->second, {kernel}, change);
    if (!may_spill(kernel)) return;
    const auto same_name = m_memory_by_name.find(kernel.name);
    const auto& candidates =
        same_name != m_memory_by_name.end() ? same_name->second : m_lost_memory;
    const auto memory = get_private_memory(kernel);
    if (same_name != m_memory_by_name.end() && candidates.contains(memory)) return;
    for (const auto& [old_memory, label] : candidates) {
      const auto kernel_change = compare_kernels(make_kernel(old_memory), make_kernel(memory));
      if (kernel_change.fails)
        return add_metric_regression(change, kernel_change.regressed_metrics,
                                     concat(kernel_change.description, " (was \"", label, "\")"));
    }
  }

 private:
  using PrivateMemory = std::pair<std::optional<bool>, Count>;  ///< spills and private bytes
  using LabelByMemory = std::map<PrivateMemory, std::string_view>;

  static PrivateMemory get_private_memory(const Kernel& kernel) {
    return {kernel.spills, kernel.private_bytes};
  }
  static Kernel make_kernel(const PrivateMemory& memory) {
    return {.private_bytes = memory.second, .spills = memory.first};
  }

  std::map<std::string, std::vector<Kernel>> m_lost_by_name;
  std::map<std::string, LabelByMemory> m_memory_by_name;
  LabelByMemory m_lost_memory;
};

/// For a label that launched no kernel in the old trace. Returns whether a kernel regressed from a
/// predecessor.
bool compare_new_kernels(const LaunchTotal& after, const Predecessors& predecessors, bool strict,
                         Change& change) {
  const auto kernels = collect_kernels(after);
  Change comparison;
  for (const auto& kernel : kernels) predecessors.compare(kernel, comparison);
  if (comparison.fails) {
    add_metric_regression(change, comparison.regressed_metrics, comparison.description);
    change.consequence = comparison.consequence;
  } else if (std::ranges::any_of(kernels, may_spill)) {
    add_unique_text(
        change, std::ranges::count(kernels, true, &Kernel::spills) > 0 ? "spills" : "may spill");
    change.fails |= strict;
    if (strict) change.add_regressed_metric("spills");
  }
  return comparison.fails;
}

void compare_existing_label(const LaunchTotal& before, const LaunchTotal& after,
                            const Predecessors& predecessors, const DiffOptions& options,
                            Change& change) {
  compare_failures(before, after, change);
  if (const auto old_kernels = collect_kernels(before); old_kernels.empty()) {
    compare_new_kernels(after, predecessors, options.strict, change);
  } else if (!runs_on_device(after) && has_successful_launch(after) && !options.ignore_target) {
    add_consequence(change, true, "now runs on the host");
  } else {
    compare_label_kernels(old_kernels, collect_kernels(after), change);
  }
  if (before.count != after.count)
    add_unique_text(change, concat("launches ", before.count, " -> ", after.count));
}

bool is_timed(const Report& report) {
  bool has_time = false;
  for (const auto& row : report.launches) {
    if (row.succeeded == true && !row.seconds && !row.kernel.symbol.empty()) return false;
    has_time |= row.seconds.has_value();
  }
  return has_time;
}

}  // namespace

void add_label_changes(const Report& before, const Report& after, const DiffOptions& options,
                       Diff& diff) {
  auto old_totals = results::sum_launches_by_label(before.launches);
  auto new_totals = results::sum_launches_by_label(after.launches);
  const Predecessors predecessors(old_totals, new_totals);
  for (const auto& [label, total] : old_totals) new_totals[label];
  diff.ranked_by_time = is_timed(before) && is_timed(after);
  const bool require_times =
      options.gate_on_time &&
      std::ranges::any_of(before.launches, [](const auto& row) { return row.seconds.has_value(); });
  for (const auto& [label, new_total] : new_totals) {
    const auto& old_total = old_totals[label];
    Change change{.case_id = std::string(label)};
    if (new_total.rows.empty()) {
      change.kind = Change::Kind::lost;
      change.fails =
          options.strict || after.launches.empty() || (options.gate_on_time && old_total.seconds());
      change.description = "no such label now";
    } else if (old_total.rows.empty()) {
      change.description = "new label";
      compare_failures(old_total, new_total, change);
      diff.labels_compared += compare_new_kernels(new_total, predecessors, options.strict, change);
      change.kind = Change::Kind::gained;
    } else {
      ++diff.labels_compared;
      compare_existing_label(old_total, new_total, predecessors, options, change);
      diff.timings_compared +=
          compare_times(old_total, new_total, options.gate_on_time, require_times, change);
    }
    if (diff.ranked_by_time)
      change.consequence =
          std::abs(new_total.seconds().value_or(0) - old_total.seconds().value_or(0));
    if (!change.description.empty()) diff.changes.push_back(std::move(change));
  }
}

}  // namespace assay::diff
