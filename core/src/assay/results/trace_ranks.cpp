#include <assay/results/trace_ranks.hpp>

#include <algorithm>
#include <map>

#include <assay/support/concat.hpp>
#include <assay/support/text.hpp>

namespace assay::trace_records {

using support::concat;
using support::join;

namespace {

/// The ranks of one launch overlap in time. This allows for clock skew between nodes.
constexpr std::int64_t max_rank_gap_milliseconds = 300'000;

void check_rank_properties(const std::vector<Run>& runs, Problems& problems) {
  namespace key = trace_properties;
  std::map<std::string, std::map<std::string, ProcessNames>> names_by_property;
  for (const auto& run : runs) {
    const auto& root = run.get_root();
    names_by_property["rank count"][get_text(root, key::ranks)].add(root);
    names_by_property["job"][get_text(root, key::job)].add(root);
    names_by_property["job step"][get_text(root, key::step)].add(root);
    // Ranks may have arguments of their own, but then only a step id shows that they are one run.
    if (run.command != nullptr && !root.contains(key::step))
      names_by_property["hash of the arguments"][get_text(root, key::arguments_hash)].add(root);
    if (run.processes.empty()) continue;
    names_by_property["program"][join(run.collect_values(key::program))].add(root);
    names_by_property["build id"][join(run.collect_values(key::build_id))].add(root);
    names_by_property["process count"][concat(run.processes.size())].add(root);
  }
  if (names_by_property["program"].size() > 1) names_by_property.erase("build id");
  for (const auto& [property, names_by_value] : names_by_property) {
    if (names_by_value.size() <= 1) continue;
    std::set<std::string> groups;
    for (const auto& [value, names] : names_by_value)
      groups.insert(concat(value.empty() ? "unknown" : value, " for ", names.format()));
    problems.push_back(
        concat("the ranks are from different runs: the ", property, " is ", join(groups)));
  }
}

/// A rank is stale if it ended long before another started. If the launcher does not identify its
/// step, it is also stale if it ended at all before a rank whose file was rewritten more often.
void check_rank_times(const std::vector<Run>& runs, Problems& problems) {
  namespace key = trace_properties;
  std::map<std::int64_t, std::int64_t> last_start_by_generation;
  for (const auto& run : runs) {
    auto& last_start = last_start_by_generation[get_number(run.get_root(), key::generation)];
    last_start = std::max(last_start, get_number(run.get_root(), key::start_time));
  }
  RankSet stale;
  for (const auto& run : runs) {
    const auto& root = run.get_root();
    if (!root.contains(key::end_time)) continue;
    for (const auto& [generation, last_start] : last_start_by_generation) {
      const bool is_newer =
          !root.contains(key::step) && generation > get_number(root, key::generation);
      if (last_start - get_number(root, key::end_time) >=
          (is_newer ? 0 : max_rank_gap_milliseconds))
        stale.insert(get_number(root, key::rank));
    }
  }
  if (!stale.empty())
    problems.push_back(format_ranks(stale) + ": stale: ended before the latest run started");
}

void check_rank_counts(const std::vector<Run>& runs, Problems& problems) {
  RankSet ranks;
  RankSet duplicates;
  std::int64_t rank_count = 0;
  std::int64_t unnamed_count = 0;  // a trace merged without records only counts its processes
  for (const auto& run : runs) {
    const auto& root = run.get_root();
    rank_count = std::max(rank_count, get_number(root, trace_properties::ranks));
    if (!root.contains(trace_properties::rank)) {
      unnamed_count = add_counts(unnamed_count, get_number(root, trace_properties::processes));
    } else if (const auto rank = get_number(root, trace_properties::rank);
               !ranks.insert(rank).second) {
      duplicates.insert(rank);
    }
  }
  if (!duplicates.empty())
    problems.push_back(format_ranks(duplicates) + ": duplicate: reported by more than one run");
  if (unnamed_count == 0) return check_rank_coverage(ranks, rank_count, problems);
  const auto reported_count = unnamed_count + std::ssize(ranks);
  if (reported_count < rank_count)
    problems.push_back(concat("only ", reported_count, " of ", rank_count, " ranks reported"));
  if (reported_count > rank_count && runs.size() > 1)
    problems.push_back(concat(reported_count, " processes reported for ", rank_count, " ranks"));
}

}  // namespace

void check_run_set(const std::vector<Run>& runs, Problems& problems) {
  std::map<std::string, std::vector<Run>> by_version;
  for (const auto& run : runs)
    by_version[join(run.collect_values(trace_properties::kokkos_version))].push_back(run);
  if (by_version.contains("")) by_version = {{"", runs}};
  for (auto& [version, group] : by_version) {
    if (group.size() > 1 && !std::ranges::all_of(group, &Run::is_ranked)) {
      ProcessNames names;
      for (const auto& run : group) names.add(run.get_root());
      problems.push_back(concat("the traces of ", group.size(), " different runs are merged (",
                                names.format(), "); use `assay diff` to compare runs"));
    }
    std::erase_if(group, [](const Run& run) { return !run.is_ranked(); });
    if (group.empty()) continue;
    check_rank_properties(group, problems);
    check_rank_times(group, problems);
    check_rank_counts(group, problems);
  }
}

}  // namespace assay::trace_records
