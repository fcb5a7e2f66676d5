#pragma once

#include "suite.hpp"

namespace {

/// Runs for milliseconds and then stores non-zero values, so an unsynchronised read gives zeros.
struct SlowKernel {
  static constexpr int count = 64;
  std::uint64_t* cells;
  int rounds = 200000;

  KOKKOS_FUNCTION std::uint64_t reference(int i) const {
    std::uint64_t value = i + 1;
    for (int round = 0; round < rounds; ++round)
      value = (value ^ (value >> 7)) * 6364136223846793005U;
    return value | 1;
  }
  KOKKOS_FUNCTION void operator()(int i) const { cells[i] = reference(i); }

  void launch(const Space& instance) const {
    Kokkos::parallel_for(Range<>(instance, 0, count), *this);
  }

  /// `actual` must be a copy, taken directly after the synchronisation under test.
  void expect_finished(const std::vector<std::uint64_t>& actual,
                       SourceLocation location = SourceLocation()) const {
    expect_each("cells", [&](int i) { return reference(i); }, actual, location);
  }
};

}  // namespace
