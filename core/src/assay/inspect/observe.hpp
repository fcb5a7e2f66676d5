#pragma once

#include <assay/inspect/results.hpp>
#include <assay/support/action.hpp>

namespace assay {

namespace detail {
Observation observe(Action code);
}  // namespace detail

/// Runs `code`, waits for its kernels, and returns the launches that any thread made meanwhile.
/// Throws Error if launches cannot be captured, or inside another `observe`.
template <class Callable>
Observation observe(Callable&& code) {
  return detail::observe([&] { code(); });
}

}  // namespace assay
