#include <assay/diff/timing_diff.hpp>

#include <algorithm>
#include <cmath>
#include <map>

#include <assay/model/node.hpp>
#include <assay/results/row_names.hpp>
#include <assay/results/timings.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/text.hpp>

namespace assay::diff {

using model::Timing;

namespace {

constexpr double timing_consequence = 90;  // below a case's
/// The spread of one run is narrower than that between runs, so two must be this far apart.
constexpr double min_relative_gap = 0.03;

Change compare_timings(const Timing& before, const Timing& after, bool has_same_size,
                       bool gate_on_time) {
  using Kind = Change::Kind;
  if (before.verified != after.verified) {
    return {.kind = after.verified ? Kind::better : Kind::worse,
            .fails = !after.verified,
            .consequence = timing_consequence,
            .description = after.verified ? "unverified -> verified" : "verified -> unverified"};
  }
  if (!after.verified) return {};
  if (!before.seconds)
    return {.fails = gate_on_time,
            .description = gate_on_time ? "had no time to compare with" : ""};
  if (!after.seconds) return {.fails = gate_on_time, .description = "no longer has a time"};
  if (!has_same_size)
    return {.fails = gate_on_time, .description = "not compared: the arrays have another size"};
  const bool is_slower =
      results::get_low_seconds(after) > results::get_high_seconds(before) * (1 + min_relative_gap);
  if (!is_slower &&
      results::get_low_seconds(before) <= results::get_high_seconds(after) * (1 + min_relative_gap))
    return {};
  const auto [shorter, longer] = std::minmax(*before.seconds, *after.seconds);
  const auto factor = longer / std::max(shorter, 1e-12);
  return {.kind = !is_slower     ? Kind::better
                  : gate_on_time ? Kind::worse
                                 : Kind::changed,
          .fails = is_slower && gate_on_time,
          .consequence = 1 - 1 / factor,
          .description = support::concat("time ", support::format_duration(*before.seconds), " -> ",
                                         support::format_duration(*after.seconds), ", ",
                                         std::round(100 * factor) / 100, " times as ",
                                         is_slower ? "slow" : "fast")};
}

}  // namespace

void add_timing_changes(const model::Report& before, const model::Report& after,
                        const DiffOptions& options, Diff& diff) {
  const auto old_timings = results::pool_timings(before.timings);
  const auto new_timings = results::pool_timings(after.timings);
  std::map<std::string, std::pair<const Timing*, const Timing*>> pairs;
  for (const auto& timing : old_timings) pairs[results::get_row_name(timing)].first = &timing;
  for (const auto& timing : new_timings) pairs[results::get_row_name(timing)].second = &timing;
  for (const auto& [name, pair] : pairs) {
    const auto [old_timing, new_timing] = pair;
    Change change{.fails = true, .consequence = timing_consequence};
    if (new_timing == nullptr) {
      change.kind = Change::Kind::lost;
      change.description = "no such timing now";
    } else if (old_timing == nullptr) {
      change.kind = Change::Kind::gained;
      change.fails = !new_timing->verified;
      change.description = new_timing->verified ? "new timing" : "new timing: unverified";
    } else {
      ++diff.timings_compared;
      const auto side = support::concat("bench.", new_timing->backend, ".side");
      const bool has_same_size = model::get_property(before.environment, side) ==
                                 model::get_property(after.environment, side);
      change = compare_timings(*old_timing, *new_timing, has_same_size, options.gate_on_time);
      if (change.fails && new_timing->verified) change.add_regressed_metric("seconds");
    }
    change.case_id = name;
    if (!change.description.empty()) diff.changes.push_back(std::move(change));
  }
}

}  // namespace assay::diff
