#pragma once

#include <string>
#include <string_view>

#include <assay/support/concat.hpp>

namespace assay::output {

/// The severity that a colour conveys: none, green, yellow or red.
enum class Tone { plain, good, notable, bad };

/// The tone of a case status, or of the verdict in a row of `diff` or `check`.
inline Tone get_tone(std::string_view status) {
  for (const auto* bad :
       {"worse", "mixed", "exceeded", "unknown", "unmatched", "uncovered", "failed", "fail",
        "crash", "timeout", "unverified", "missing", "incomplete", "unreadable", "overstated"}) {
    if (status == bad) return Tone::bad;
  }
  if (status == "lost" || status == "known_fault" || status == "differs") return Tone::notable;
  return status == "better" || status == "pass" ? Tone::good : Tone::plain;
}

/// Wraps `text` in the ANSI colour codes of `tone`.
inline std::string apply_colour(std::string_view text, Tone tone) {
  if (tone == Tone::plain) return support::concat(text);
  return support::concat("\x1b[1;",
                         tone == Tone::bad    ? 31
                         : tone == Tone::good ? 32
                                              : 33,
                         "m", text, "\x1b[0m");
}

}  // namespace assay::output
