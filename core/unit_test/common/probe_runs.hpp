#pragma once

#include "suite.hpp"

namespace {

/// A probe that also counts its visits.
template <class Probe>
struct Logged {
  Probe probe;
  Visits visits;

  KOKKOS_FUNCTION void operator()(int64_t i) const {
    if (visits.mark(i)) probe(i);
  }
};

/// Compares a probe's output with its host reference.
template <class Probe>
void expect_reference(const Probe& probe, const Buffer<typename Probe::result_type>& out,
                      SourceLocation location = SourceLocation()) {
  expect_each("result", [&](int64_t i) { return probe.reference(i); }, out.to_host(), location);
}

/// Runs a probe that writes one result for each index of a range, and checks them.
template <class Probe, class Policy>
void expect_probe_works(const Policy& policy) {
  const Buffer<typename Probe::result_type> out(policy.end());
  const VisitLog log(policy.end());
  const Probe probe{out.data()};
  Kokkos::parallel_for(policy, Logged<Probe>{probe, log.visits()});
  log.expect_each_once();
  expect_reference(probe, out);
}

}  // namespace
