#include <assay/results/trace_runs.hpp>

#include <algorithm>
#include <map>
#include <tuple>

#include <assay/support/concat.hpp>
#include <assay/support/text.hpp>

namespace assay::trace_records {

using support::concat;
using support::join;

namespace {

using RankRanges = std::vector<std::pair<std::int64_t, std::int64_t>>;  ///< inclusive

/// Such as `rank 2` or `ranks 0, 4-7`.
std::string format_ranges(const RankRanges& ranges) {
  std::string text = ranges.size() == 1 && ranges[0].first == ranges[0].second ? "rank" : "ranks";
  for (const auto& [first, last] : ranges) {
    support::append(text, first == ranges[0].first ? " " : ", ", first);
    if (last != first) support::append(text, '-', last);
  }
  return text;
}

/// What the ranks of one call of mpirun or srun have in common.
auto get_launch_key(const Record& record) {
  return std::tuple(get_number(record, trace_properties::ranks),
                    get_text(record, trace_properties::job),
                    get_text(record, trace_properties::step));
}

bool has_same_rank(const Record& first, const Record& second) {
  return get_text(first, trace_properties::rank) == get_text(second, trace_properties::rank) &&
         get_launch_key(first) == get_launch_key(second);
}

Problems find_record_problems(const Record& record) {
  namespace key = trace_properties;
  Problems problems;
  if (record.contains(key::problem)) problems.push_back(record.at(key::problem));
  const bool ended_early = get_number(record, key::finished) < get_number(record, key::processes);
  if (ended_early) problems.emplace_back("a process ended before Kokkos::finalize");
  const auto status = get_text(record, key::exit_status);
  if (record.contains(key::signal)) {
    problems.push_back("killed by signal " + record.at(key::signal));
  } else if (status == key::unknown_status) {
    if (!ended_early)
      problems.emplace_back("no exit status: killed after Kokkos::finalize, or ended by _exit");
  } else if (!status.empty() && status != "0") {
    problems.push_back("exited with status " + status);
  }
  return problems;
}

/// Checks the ranks that one call of a launcher started inside a run. A rank may run a program
/// several times, if the other ranks with that program do too.
void check_inner_ranks(const std::vector<const Record*>& processes, Problems& problems) {
  RankSet ranks;
  std::map<std::string, std::map<std::int64_t, int>> counts_by_program;
  for (const auto* process : processes) {
    const auto rank = get_number(*process, trace_properties::rank);
    ranks.insert(rank);
    ++counts_by_program[get_text(*process, trace_properties::program)][rank];
  }
  check_rank_coverage(ranks, get_number(*processes[0], trace_properties::ranks), problems);
  for (const auto& [program, counts] : counts_by_program) {
    std::map<int, RankSet> ranks_by_count;
    for (const auto& [rank, count] : counts) ranks_by_count[count].insert(rank);
    if (ranks_by_count.size() == 1) continue;
    std::set<std::string> groups;
    for (const auto& [count, group] : ranks_by_count)
      groups.insert(concat(count, " from ", format_ranks(group)));
    problems.push_back(concat("duplicate or missing reports of ", program, ": ", join(groups)));
  }
}

}  // namespace

std::string format_ranks(const RankSet& ranks) {
  RankRanges ranges;
  for (const auto rank : ranks) {
    if (ranges.empty() || ranges.back().second + 1 != rank) ranges.emplace_back(rank, rank);
    ranges.back().second = rank;
  }
  return format_ranges(ranges);
}

void check_rank_coverage(const RankSet& ranks, std::int64_t rank_count, Problems& problems) {
  if (rank_count == 0) {
    return problems.push_back(concat(format_ranks(ranks),
                                     " reported, but the launcher does not state the rank count; ",
                                     "set ASSAY_TRACE_RANKS to it"));
  }
  const RankSet excess(ranks.lower_bound(rank_count), ranks.end());
  if (!excess.empty())
    problems.push_back(concat(format_ranks(excess), ": not below the rank count ", rank_count));
  RankRanges missing;
  std::int64_t next = 0;
  for (const auto rank : ranks) {
    if (rank >= rank_count) break;
    if (rank > next) missing.emplace_back(next, rank - 1);
    next = rank + 1;
  }
  if (next < rank_count) missing.emplace_back(next, rank_count - 1);
  if (missing.empty()) return;
  problems.push_back(concat("only ", ranks.size() - excess.size(), " of ", rank_count,
                            " ranks reported; missing: ", format_ranges(missing)));
}

std::vector<Run> group_by_run(const std::vector<Record>& records) {
  std::map<std::string, const Record*> by_id;
  for (const auto& record : records)
    by_id.try_emplace(get_text(record, trace_properties::id), &record);
  std::map<std::string, Run> by_run;
  for (const auto& [id, record] : by_id) {
    auto& run = by_run.try_emplace(get_text(*record, trace_properties::run), Run{.first = record})
                    .first->second;
    if (is_command(*record)) {
      run.command = record;
    } else if (!record->contains(trace_properties::forked)) {
      run.processes.push_back(record);
    }
  }
  std::vector<Run> runs;
  runs.reserve(by_run.size());
  for (auto& [id, run] : by_run) runs.push_back(std::move(run));
  return runs;
}

void check_records(const std::vector<Record>& records, Problems& problems) {
  std::map<std::string, ProcessNames> by_problem;
  std::set<std::string> ids;
  for (const auto& record : records) {
    for (const auto& problem : find_record_problems(record)) by_problem[problem].add(record);
    if (!ids.insert(get_text(record, trace_properties::id)).second)
      by_problem["duplicate: the same report was merged more than once"].add(record);
  }
  for (const auto& [problem, names] : by_problem)
    problems.push_back(concat(names.format(), ": ", problem));
}

void check_run(const Run& run, Problems& problems) {
  const auto& root = run.get_root();
  if (run.processes.empty() && !root.contains(trace_properties::problem)) {
    ProcessNames names;
    names.add(root);
    problems.push_back(names.format() + ": the report of the main process is missing");
  }
  if (const auto versions = run.collect_values(trace_properties::kokkos_version);
      versions.size() > 1)
    problems.push_back("one run has several Kokkos versions: " + join(versions));
  const bool is_ranked = run.is_ranked();
  std::map<decltype(get_launch_key(root)), std::vector<const Record*>> by_launch;
  for (const auto* process : run.processes) {
    if (process->contains(trace_properties::rank) && !(is_ranked && has_same_rank(*process, root)))
      by_launch[get_launch_key(*process)].push_back(process);
  }
  for (const auto& [key, processes] : by_launch) check_inner_ranks(processes, problems);
}

void ProcessNames::add(const Record& record) {
  if (record.contains(trace_properties::rank)) {
    m_ranks.insert(get_number(record, trace_properties::rank));
    return;
  }
  const auto name =
      get_text(record, is_command(record) ? trace_properties::command : trace_properties::program);
  m_programs.insert(name.empty() ? "the program" : name);
}

std::string ProcessNames::format() const {
  auto names = m_programs;
  if (!m_ranks.empty()) names.insert(format_ranks(m_ranks));
  return join(names);
}

bool Run::is_ranked() const {
  const auto& root = get_root();
  return (root.contains(trace_properties::rank) || root.contains(trace_properties::ranks)) &&
         (command != nullptr || std::ranges::all_of(processes, [&](const Record* process) {
            return has_same_rank(*process, root);
          }));
}

std::set<std::string> Run::collect_values(const char* name) const {
  std::set<std::string> values;
  for (const auto* process : processes) values.insert(get_text(*process, name));
  values.erase("");
  return values;
}

}  // namespace assay::trace_records
