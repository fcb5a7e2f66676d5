#include <assay/diff/dispatch_matching.hpp>

#include <assay/support/sort.hpp>

#include <algorithm>
#include <limits>
#include <map>
#include <tuple>
#include <utility>

namespace assay::diff {
namespace {

struct DispatchState {
  Dispatch* dispatch;
  std::vector<Fingerprint> fingerprints;  ///< of its kernels, sorted and distinct
  bool is_matched = false;
};

using StateList = std::vector<DispatchState*>;

double compute_dispatch_distance(const DispatchState& before, const DispatchState& after) {
  double sum = 0;
  for (const auto& fingerprint : after.fingerprints) {
    auto minimum = std::numeric_limits<double>::max();
    for (const auto& candidate : before.fingerprints)
      minimum = std::min(minimum, compute_distance(fingerprint, candidate));
    sum += minimum;
  }
  return sum;
}

/// The pairs of indices worth ranking. For each old dispatch these are the new ones near its index,
/// counted from either end, and near its metrics in lexicographic order; so all of a short list.
std::vector<std::pair<std::size_t, std::size_t>> find_candidate_pairs(const StateList& before,
                                                                      const StateList& after) {
  constexpr std::ptrdiff_t radius = 16;
  std::vector<std::ptrdiff_t> by_metrics(after.size());
  for (std::ptrdiff_t j = 0; j < std::ssize(after); ++j) by_metrics[j] = j;
  const auto get_metrics = [&](std::ptrdiff_t j) -> const auto& { return after[j]->fingerprints; };
  support::sort_by(by_metrics, [&](std::ptrdiff_t j) { return std::tie(get_metrics(j)); });

  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  std::vector<std::ptrdiff_t> last_paired(after.size(), -1);
  for (std::ptrdiff_t i = 0; i < std::ssize(before); ++i) {
    const auto add_window = [&](std::ptrdiff_t center, bool is_by_metrics) {
      const auto end = std::min(center + radius + 1, std::ssize(after));
      for (auto k = std::max<std::ptrdiff_t>(center - radius, 0); k < end; ++k) {
        const auto j = is_by_metrics ? by_metrics[k] : k;
        if (std::exchange(last_paired[j], i) != i) pairs.emplace_back(i, j);
      }
    };
    add_window(i, false);
    add_window(i + std::ssize(after) - std::ssize(before), false);
    add_window(std::ranges::lower_bound(by_metrics, before[i]->fingerprints, {}, get_metrics) -
                   by_metrics.begin(),
               true);
  }
  return pairs;
}

class DispatchMatcher {
 public:
  DispatchMatcher(Sides<Dispatch>& dispatches, DispatchOrder order, std::vector<Match>& matches)
      : m_order(order), m_matches(matches) {
    Sides<const Kernel*> kernels;
    for (const int side : {0, 1}) {
      for (const auto& dispatch : dispatches[side])
        kernels[side].insert(kernels[side].end(), dispatch.kernels.begin(), dispatch.kernels.end());
    }
    const auto metrics = find_common_metrics(kernels[0], kernels[1]);
    for (const int side : {0, 1}) {
      for (auto& dispatch : dispatches[side]) {
        auto& fingerprints = m_states[side].emplace_back(DispatchState{&dispatch}).fingerprints;
        for (const auto* kernel : dispatch.kernels)
          fingerprints.push_back(make_fingerprint(*kernel, metrics));
        std::ranges::sort(fingerprints);
        fingerprints.erase(std::ranges::unique(fingerprints).begin(), fingerprints.end());
      }
    }
  }

  void match_all() {
    if (m_states[0].size() == m_states[1].size()) match_unchanged(true);
    match_unchanged(false);
    match_in_order();
    match_closest();
  }

  StateList get_unmatched(int side) {
    StateList states;
    for (auto& state : m_states[side]) {
      if (!state.is_matched) states.push_back(&state);
    }
    return states;
  }

 private:
  void add_match(DispatchState& before, DispatchState& after, bool is_ambiguous = false) {
    before.is_matched = after.is_matched = true;
    match_variants(*before.dispatch, *after.dispatch,
                   is_ambiguous ? Match::Certainty::ambiguous : Match::Certainty::certain,
                   m_matches);
  }

  /// Equal metrics, code size among them, anchor a lambda whose number has shifted.
  void match_unchanged(bool requires_equal_numbers) {
    const std::vector<int> no_numbers;
    const auto get_key = [&](const DispatchState* state) {
      return std::tie(state->fingerprints, state->dispatch->key,
                      requires_equal_numbers ? state->dispatch->lambda_numbers : no_numbers);
    };
    auto before = get_unmatched(0);
    auto after = get_unmatched(1);
    support::sort_by(before, get_key);
    support::sort_by(after, get_key);
    for (std::size_t i = 0, j = 0; i < before.size() && j < after.size();) {
      if (get_key(before[i]) == get_key(after[j])) {
        add_match(*before[i++], *after[j++]);
      } else {
        ++(get_key(before[i]) < get_key(after[j]) ? i : j);
      }
    }
  }

  /// Between two anchors, equally many changed dispatches match in order.
  void match_in_order() {
    std::map<std::pair<std::string_view, int>, Sides<DispatchState*>> gaps;
    for (const int side : {0, 1}) {
      std::map<std::string_view, int> anchor_counts;
      for (auto& state : m_states[side]) {
        auto& anchor_count = anchor_counts[state.dispatch->key];
        anchor_count += state.is_matched ? 1 : 0;
        if (!state.is_matched) gaps[{state.dispatch->key, anchor_count}][side].push_back(&state);
      }
    }
    for (const auto& [position, gap] : gaps) {
      if (gap[0].size() != gap[1].size()) continue;
      for (std::size_t i = 0; i < gap[0].size(); ++i)
        add_match(*gap[0][i], *gap[1][i], m_order == DispatchOrder::name && gap[0].size() > 1);
    }
  }

  void match_closest() {
    const auto before = get_unmatched(0);
    const auto after = get_unmatched(1);
    if (before.empty() || after.empty()) return;
    if (before.size() == 1 && after.size() == 1) {
      return add_match(*before[0], *after[0],
                       before[0]->dispatch->lambda_numbers != after[0]->dispatch->lambda_numbers);
    }
    std::vector<std::tuple<bool, double, std::size_t, std::size_t>> ranking;
    for (const auto& [i, j] : find_candidate_pairs(before, after)) {
      ranking.emplace_back(before[i]->dispatch->key != after[j]->dispatch->key,
                           compute_dispatch_distance(*before[i], *after[j]), i, j);
    }
    std::ranges::sort(ranking);
    for (const auto& [has_other_key, distance, i, j] : ranking) {
      if (!before[i]->is_matched && !after[j]->is_matched) add_match(*before[i], *after[j], true);
    }
    const std::array rest{get_unmatched(0), get_unmatched(1)};
    for (std::size_t i = 0; i < std::min(rest[0].size(), rest[1].size()); ++i)
      add_match(*rest[0][i], *rest[1][i], true);

    add_alternatives(get_unmatched(0), after);
    add_alternatives(before, get_unmatched(1));
  }

  /// Any of `after` could be any of `before`.
  void add_alternatives(const StateList& before, const StateList& after) {
    if (after.empty()) return;
    KernelList kernels;
    StateList owners;
    for (auto* state : before) {
      kernels.insert(kernels.end(), state->dispatch->kernels.begin(),
                     state->dispatch->kernels.end());
      owners.resize(kernels.size(), state);
    }
    const DispatchState* previous = nullptr;
    for (const auto index : select_representatives(kernels)) {
      if (std::exchange(previous, owners[index]) == owners[index]) continue;
      for (const auto* state : after) {
        match_variants(*owners[index]->dispatch, *state->dispatch, Match::Certainty::alternative,
                       m_matches);
      }
    }
  }

  Sides<DispatchState> m_states;
  DispatchOrder m_order;
  std::vector<Match>& m_matches;
};

}  // namespace

void match_dispatches(Sides<Dispatch> dispatches, DispatchOrder order, std::vector<Match>& matches,
                      Sides<Dispatch>& unmatched) {
  DispatchMatcher matcher(dispatches, order, matches);
  matcher.match_all();
  for (const int side : {0, 1}) {
    for (auto* state : matcher.get_unmatched(side))
      unmatched[side].push_back(std::move(*state->dispatch));
  }
}

}  // namespace assay::diff
