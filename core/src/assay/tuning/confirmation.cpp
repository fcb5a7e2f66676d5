#include <assay/tuning/confirmation.hpp>

#include <algorithm>
#include <array>

#include <assay/tuning/percentiles.hpp>

namespace assay::tuning {
namespace {

/// A smaller speedup does not justify a change to the user's code.
constexpr double min_speedup = 1.02;

/// By chance alone, one of two equal policies wins 10 of 11 rounds about once in 170 times, and
/// has the five fastest of their ten runs once in 252.
constexpr std::size_t round_count = 11;
constexpr std::size_t min_rounds_won = 10;
constexpr std::size_t min_given_rounds = 5;

struct Samples {
  const Trials::Record* record;
  std::vector<double> seconds;

  double get_median() const { return compute_percentiles(seconds).median; }
  double get_min() const { return *std::min_element(seconds.begin(), seconds.end()); }
  double get_max() const { return *std::max_element(seconds.begin(), seconds.end()); }

  /// `other` may have fewer samples, if it was eliminated early.
  bool is_faster_than(const Samples& other) const {
    std::size_t wins = 0;
    for (std::size_t round = 0; round < other.seconds.size(); ++round)
      wins += seconds[round] < other.seconds[round];
    return wins >= std::min(min_rounds_won, other.seconds.size()) &&
           get_median() * min_speedup < other.get_median();
  }
};

bool has_lower_median(const Samples& a, const Samples& b) {
  return a.get_median() < b.get_median();
}

/// Whether the same tile with the given order, or the given occupancy, is as fast within 1%.
bool has_simpler_equivalent(const Trials& trials, const Trials::Record& record) {
  const auto& given = trials.get_given().candidate;
  std::array equivalents{record.candidate, record.candidate};
  equivalents[0].order = given.order;
  equivalents[1].desired_occupancy = given.desired_occupancy;
  return std::any_of(equivalents.begin(), equivalents.end(), [&](const Candidate& candidate) {
    const auto* const equivalent = trials.find(candidate);
    return equivalent != nullptr && equivalent != &record && equivalent->seconds &&
           *equivalent->seconds < 1.01 * *record.seconds;
  });
}

class Confirmation {
 public:
  /// Selects up to three candidates that were faster than the given policy and within 10% of the
  /// best.
  explicit Confirmation(Trials& trials) : m_trials(&trials), m_given{&trials.get_given()} {
    for (const auto* record : trials.get_ranking()) {
      if (!record->seconds || record == m_given.record || m_candidates.size() == 3) break;
      const bool is_near = *record->seconds <= 1.1 * *trials.get_best()->seconds;
      if (is_near && !has_simpler_equivalent(trials, *record)) m_candidates.push_back({record});
    }
  }

  /// Times the candidates in interleaved rounds, rotating their order so that drift favours none.
  /// Returns false as soon as one is dropped.
  bool run() {
    for (std::size_t round = 0; round < round_count && !m_candidates.empty(); ++round) {
      if (round >= 3) eliminate_candidates();
      const auto count = m_candidates.size() + (should_run_given(round) ? 1 : 0);
      for (std::size_t offset = 0; offset < count; ++offset) {
        const auto next = (round + offset) % count;
        auto& samples = next < m_candidates.size() ? m_candidates[next] : m_given;
        const auto seconds = m_trials->rerun(samples.record->candidate, /*check=*/true);
        if (!seconds) return false;
        samples.seconds.push_back(*seconds);
      }
    }
    return true;
  }

  Decision decide() {
    std::sort(m_candidates.begin(), m_candidates.end(), has_lower_median);
    if (!m_given.record->seconds) return {m_candidates.empty() ? nullptr : m_candidates[0].record};
    for (const auto& candidate : m_candidates) {
      if (candidate.is_faster_than(m_given))
        return {candidate.record, m_given.get_median() / candidate.get_median()};
    }
    return {m_given.record, 1};
  }

 private:
  const Samples& get_best_samples() const {
    return *std::min_element(m_candidates.begin(), m_candidates.end(), has_lower_median);
  }

  /// Removes the candidates that cannot be more than 1% faster than the best.
  void eliminate_candidates() {
    const auto first = get_best_samples();
    std::erase_if(m_candidates, [&](const Samples& other) {
      return other.record != first.record && 1.01 * other.get_min() > first.get_max();
    });
  }

  /// The given policy is often the most expensive to run, so it is eliminated once it is 10% slower
  /// than the best.
  bool should_run_given(std::size_t round) const {
    if (!m_given.record->seconds || m_given.seconds.size() < round) return false;
    return round < min_given_rounds || m_given.get_min() < 1.1 * get_best_samples().get_max();
  }

  Trials* m_trials;
  Samples m_given;
  std::vector<Samples> m_candidates;
};

}  // namespace

Decision confirm_best_candidate(Trials& trials) {
  for (;;) {
    if (Confirmation attempt(trials); attempt.run()) return attempt.decide();
  }
}

}  // namespace assay::tuning
