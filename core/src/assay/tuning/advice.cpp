#include <assay/tuning/advice.hpp>

#include <algorithm>
#include <ostream>

#include <assay/support/text.hpp>
#include <assay/tuning/number_format.hpp>

namespace assay {

using support::append;
using support::escape_control_characters;

std::string to_string(const Candidate& candidate) {
  const auto& shape = candidate.shape;
  std::string text;
  if (candidate.order != Candidate::Order::none) {
    append(text, "Iterate::", candidate.order == Candidate::Order::left ? "Left" : "Right",
           ", tile ", tuning::join_numbers(shape, " x "));
  } else if (shape.size() == 2) {
    append(text, "team ", shape[0], " x vector ", shape[1]);
  } else {
    append(text, "chunk ", tuning::join_numbers(shape, ""));
  }
  if (candidate.bounds != Candidate::Bounds{}) {
    append(text, ", LaunchBounds<", candidate.bounds.threads, ", ", candidate.bounds.blocks, ">");
  }
  if (candidate.desired_occupancy >= 0)
    append(text, ", occupancy ", candidate.desired_occupancy, "%");
  return text;
}

std::ostream& operator<<(std::ostream& out, const Advice& advice) {
  if (!advice.winner) {
    out << "No advice.\n";
  } else if (advice.winner == advice.given) {
    out << "Keep the given policy.\n";
  } else {
    out << "Use this policy";
    if (advice.speedup)
      out << ", which is " << tuning::format_fixed(*advice.speedup, 2) << " times as fast";
    out << ":\n  " << escape_control_characters(advice.policy) << "\n";
  }
  out << "Reason: " << escape_control_characters(advice.reason) << ".\n";
  for (const auto& note : advice.notes) out << "Note: " << note << ".\n";

  int timed = 0;
  int dropped = 0;
  for (const auto& [candidate, seconds, reason] : advice.ranking) {
    constexpr int max_rows = 5;
    const bool is_given = candidate == advice.given;
    if (++(seconds ? timed : dropped) > max_rows && !is_given) continue;
    const auto time = seconds ? support::format_duration(*seconds) : "dropped";
    out << std::string(10 - std::min<std::size_t>(time.size(), 10), ' ') << time << "  "
        << to_string(candidate) << (is_given ? " (given)" : "") << (seconds ? "" : ": ")
        << escape_control_characters(reason) << "\n";
  }
  return out << "Timed " << timed << " and dropped " << dropped << " in "
             << support::format_duration(advice.search_seconds) << ".\n";
}

}  // namespace assay
