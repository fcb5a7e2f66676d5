#pragma once

#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include <assay/tuning/candidate.hpp>

namespace assay {

struct SweepOptions {
  /// Restores the functor's inputs and clears its outputs. Called before each run, and at the end.
  std::function<void()> reset;
  /// Whether the functor's result is correct. Called after a run.
  std::function<bool()> check;
  /// Whether the functor may be run with this candidate. Not called for the given policy.
  std::function<bool(const Candidate&)> admit;
  /// Times every candidate, instead of running a local search.
  bool exhaustive = false;
};

/// The result of one candidate.
struct Trial {
  Candidate candidate;
  std::optional<double> seconds;  ///< of its fastest run; empty if it was dropped
  std::string dropped;            ///< the reason; empty if it was not dropped
};

struct Advice {
  /// The winner, then the others from fast to slow, then the dropped ones.
  std::vector<Trial> ranking;
  Candidate given;
  std::optional<Candidate> winner;  ///< empty if no candidate ran correctly
  std::string policy;               ///< the winner as a C++ expression
  std::string reason;
  /// The given policy's time over the winner's. Empty if either did not run correctly.
  std::optional<double> speedup;
  /// Whether there was a check, and it failed while the functor had not run.
  bool checked = false;
  std::vector<std::string> notes;  ///< what the sweep could not do or see
  double search_seconds = 0;
};

/// Prints the policy, the reason, the notes and the head of the ranking.
std::ostream& operator<<(std::ostream& out, const Advice& advice);

}  // namespace assay
