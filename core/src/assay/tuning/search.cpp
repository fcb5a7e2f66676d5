#include <algorithm>
#include <utility>

#include <assay/support/error.hpp>
#include <assay/tuning/candidates.hpp>
#include <assay/tuning/confirmation.hpp>
#include <assay/tuning/geometry.hpp>
#include <assay/tuning/reason.hpp>
#include <assay/tuning/trials.hpp>

namespace assay::tuning {
namespace {

using Record = Trials::Record;

/// The search takes no step with a smaller speedup.
constexpr double min_step_speedup = 1.01;

/// Evaluates `candidates`, and returns the fastest of them and `from`, which may be null.
const Record* find_fastest(Trials& trials, const Record* from, const Candidates& candidates) {
  for (const auto& candidate : candidates) {
    const auto& record = trials.evaluate(candidate);
    if (record.seconds && (from == nullptr || record.seconds < from->seconds)) from = &record;
  }
  return from;
}

bool is_improvement(const Record* next, const Record* current) {
  return *next->seconds * min_step_speedup < *current->seconds;
}

/// Repeats the step from `from` to `current` while it is an improvement.
const Record* repeat_step(const Problem& problem, Trials& trials, const Record* from,
                          const Record* current) {
  for (;;) {
    const auto* const next = find_fastest(
        trials, current, extrapolate_step(problem, from->candidate, current->candidate));
    if (!is_improvement(next, current)) return current;
    from = std::exchange(current, next);
  }
}

/// Lowers the desired occupancy until the time rises by 10%. A kernel that benefits from fewer
/// resident threads is not slower at the first step.
const Record* reduce_occupancy(const Problem& problem, Trials& trials, const Record* current) {
  const auto* best = current;
  bool is_lower = false;
  for (const auto& candidate : list_occupancy_variants(problem, current->candidate)) {
    const auto& record = trials.evaluate(candidate);
    if (record.seconds && record.seconds < best->seconds) best = &record;
    if (is_lower && record.seconds > 1.1 * *best->seconds) break;
    is_lower |= &record == current;
  }
  return best;
}

/// Moves to the fastest neighbour until none is faster. A neighbourhood is searched only if the
/// preceding ones give no improvement.
void run_local_search(const Problem& problem, Trials& trials, const Record* current) {
  while (current != nullptr) {
    const auto* next = current;
    for (const auto move :
         {list_resized_neighbours, list_trait_variants, list_reshaped_neighbours}) {
      if (!is_improvement(next, current))
        next = find_fastest(trials, current, move(problem, current->candidate));
    }
    if (!is_improvement(next, current)) next = reduce_occupancy(problem, trials, current);
    if (!is_improvement(next, current)) return;
    current = repeat_step(problem, trials, current, next);
  }
}

void search_quickly(const Problem& problem, Trials& trials) {
  const auto starts = list_initial_candidates(problem);
  const auto* const seed = find_fastest(trials, nullptr, starts);
  if (seed != nullptr && problem.kind == PolicyKind::mdrange) {
    const auto index = std::find(starts.begin(), starts.end(), seed->candidate) - starts.begin();
    find_fastest(trials, nullptr, list_typical_tiles(problem, index));
  }
  if (trials.get_best() == nullptr) {
    // Find any valid starting point, but do not search exhaustively if the check always fails.
    const int max_failure_count = trials.get_failure_count() + 8;
    for (const auto& candidate : list_all_candidates(problem)) {
      if (trials.evaluate(candidate).seconds || trials.get_failure_count() == max_failure_count)
        break;
    }
  }
  run_local_search(problem, trials, trials.get_best());

  // The other iteration order may have a different minimum. If the two orders tie, the order has no
  // effect.
  for (const auto* record : trials.get_ranking()) {
    if (!record->seconds || *record->seconds > 1.25 * *trials.get_best()->seconds) break;
    if (record->candidate.order == trials.get_best()->candidate.order) continue;
    if (*record->seconds < 1.03 * *trials.get_best()->seconds) break;
    return run_local_search(problem, trials, record);
  }
}

std::string explain_outcome(const Problem& problem, Trials& trials, const Record* winner) {
  if (winner == &trials.get_given()) return "no other policy is faster beyond the noise";
  if (trials.get_given().seconds) return explain_speedup(problem, trials, *winner);
  return (winner == nullptr ? "no candidate ran correctly; " : "") +
         ("the given policy was dropped: " + trials.get_given().dropped);
}

/// Without a check, only AUTO shows that the functor is correct for another team size or vector
/// length.
Problem restrict_search_space(Problem problem, bool checked, std::vector<std::string>& notes) {
  bool narrowed = false;
  for (int entry = 0; entry < 2 && problem.kind == PolicyKind::team && !checked; ++entry) {
    if (problem.is_auto[entry]) continue;
    narrowed |= problem.max_shape[entry] > 1;
    problem.max_shape[entry] = 0;
  }
  if (narrowed)
    notes.emplace_back("without a reset and a check, only what is AUTO in a team was varied");
  return problem;
}

/// Resets the data and runs the check. A check that passes then cannot detect skipped work.
bool check_fails_after_reset(Trials& trials, const SweepOptions& options) {
  trials.reset();
  return options.check && !options.check();
}

void add_notes(const Problem& problem, const Trials& trials, const SweepOptions& options,
               Advice& advice) {
  if (!options.check) {
    advice.notes.emplace_back("there is no check, so results were not compared");
  } else if (!advice.checked) {
    advice.notes.emplace_back(
        "the check also passes after a reset, so it cannot detect skipped work");
  }
  if (!trials.can_observe()) {
    advice.notes.emplace_back("launches could not be observed, so only the error state was read");
  }
  if (problem.has_blocks && !is_right_order_reversed(problem) && advice.winner &&
      advice.winner != advice.given && advice.winner->order == Candidate::Order::right) {
    advice.notes.emplace_back(
        "Kokkos 5.1 maps the tiles of Iterate::Right to blocks in reverse, so sweep again after "
        "that upgrade");
  }
}

}  // namespace

Advice search(TuningTarget& target, const SweepOptions& options) {
  const double start = target.get_seconds();
  for (std::size_t index = 0; index < target.get_problem().lower.size(); ++index) {
    if (target.get_problem().get_extent(index) <= 0)
      throw Error("sweep: the policy has no work to time");
  }
  if (const auto error = target.take_error(); !error.empty()) {
    throw Error("sweep: the device has a pending error: " + error);
  }

  Advice advice{.given = target.get_problem().given};
  Trials trials(target, options);
  const bool may_reshape = options.reset && check_fails_after_reset(trials, options);
  const auto problem = restrict_search_space(target.get_problem(), may_reshape, advice.notes);
  if (options.exhaustive) {
    find_fastest(trials, nullptr, list_all_candidates(problem));
  } else {
    search_quickly(problem, trials);
  }
  const auto [winner, speedup] = confirm_best_candidate(trials);
  advice.speedup = speedup;
  advice.reason = explain_outcome(problem, trials, winner);
  // Repeated, now that a correct candidate has run.
  advice.checked = check_fails_after_reset(trials, options);

  if (winner != nullptr) {
    advice.winner = winner->candidate;
    advice.policy = format_policy(problem, winner->candidate);
    advice.ranking.push_back(static_cast<const Trial&>(*winner));
  }
  add_notes(problem, trials, options, advice);
  for (const Trial* trial : trials.get_ranking()) {
    if (trial != winner) advice.ranking.push_back(*trial);
  }
  advice.search_seconds = target.get_seconds() - start;
  return advice;
}

}  // namespace assay::tuning
