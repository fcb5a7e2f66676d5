#include <assay/tuning/reason.hpp>

#include <algorithm>

#include <assay/tuning/candidates.hpp>
#include <assay/tuning/geometry.hpp>
#include <assay/tuning/number_format.hpp>

namespace assay::tuning {
namespace {

/// The time of the axis-aligned tile of `index`. Empty if that extent is too short for the tile.
std::optional<double> time_axis_aligned_tile(const Problem& problem, Trials& trials,
                                             std::size_t index) {
  const auto tile = make_axis_aligned_tile(problem, index);
  const bool is_straight = get_volume(tile) == tile.shape[index];
  if (!is_straight || tile.shape[index] > problem.get_extent(index)) return std::nullopt;
  return trials.evaluate(tile).seconds;
}

/// Whether the observed block equals the prediction that `find_fastest_index` relies on.
bool has_predicted_block(const Problem& problem, const Trials::Record& record) {
  return !problem.has_blocks || record.block == get_block(problem, record.candidate);
}

// The data layout is unknown, so an index counts as slow if its axis-aligned tile was.
std::string explain_index_order(const Problem& problem, Trials& trials,
                                const Trials::Record& winner) {
  if (problem.kind != PolicyKind::mdrange || !has_predicted_block(problem, trials.get_given()) ||
      !has_predicted_block(problem, winner)) {
    return {};
  }
  std::vector<std::optional<double>> seconds(problem.lower.size());
  for (std::size_t index = 0; index < seconds.size(); ++index) {
    seconds[index] = time_axis_aligned_tile(problem, trials, index);
  }
  const auto before = find_fastest_index(problem, problem.given);
  const auto after = find_fastest_index(problem, winner.candidate);
  constexpr double min_time_ratio = 1.5;
  if (!seconds[before] || !seconds[after] || *seconds[before] < min_time_ratio * *seconds[after])
    return {};
  const bool is_slowest = std::all_of(seconds.begin(), seconds.end(), [&](const auto& other) {
    return other && other <= seconds[before];
  });
  return support::concat(problem.has_blocks ? "lanes walk " : "the innermost loop walks ",
                         is_slowest ? "the slowest" : "a slow",
                         " index in the given policy: a tile along index ", before, " takes ",
                         format_fixed(*seconds[before] / *seconds[after], 1),
                         " times as long as one along index ", after, ", which the winner walks");
}

std::string format_differences(PolicyKind kind, const Candidate& a, const Candidate& b) {
  std::string text;
  const auto add = [&](bool differs, const char* what) {
    if (differs) support::append(text, text.empty() ? "" : " and ", what);
  };
  add(a.order != b.order, "iteration order");
  add(kind == PolicyKind::mdrange && a.shape != b.shape, "tile");
  add(kind == PolicyKind::range && a.shape != b.shape, "chunk size");
  add(kind == PolicyKind::team && a.shape[0] != b.shape[0], "team size");
  add(kind == PolicyKind::team && a.shape[1] != b.shape[1], "vector length");
  add(a.bounds != b.bounds, "launch bounds");
  add(a.desired_occupancy != b.desired_occupancy, "desired occupancy");
  return text;
}

}  // namespace

std::string explain_speedup(const Problem& problem, Trials& trials, const Trials::Record& winner) {
  auto reason = explain_index_order(problem, trials, winner);
  if (trials.get_given().spills == true && winner.spills == false) {
    support::append(reason, reason.empty() ? "" : "; ",
                    "the kernel spills under the given policy, and not under the winner");
  }
  if (!reason.empty()) return reason;
  return support::concat("the winner differs in its ",
                         format_differences(problem.kind, problem.given, winner.candidate),
                         "; why that is faster was not established");
}

}  // namespace assay::tuning
