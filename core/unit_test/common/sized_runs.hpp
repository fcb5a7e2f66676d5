#pragma once

#include <assay/probes/sized_functor.hpp>

#include "suite.hpp"

namespace {

/// Sizes at which CUDA, HIP or SYCL pass a functor as an argument, in constant and in global
/// memory.
[[maybe_unused]] constexpr std::size_t small_functor_bytes = 64;
[[maybe_unused]] constexpr std::size_t medium_functor_bytes = 6000;
[[maybe_unused]] constexpr std::size_t large_functor_bytes = 40000;

/// A functor of `Bytes` bytes and its output buffer.
template <std::size_t Bytes>
struct SizedRun {
  using Functor = probes::SizedFunctor<Bytes>;
  static constexpr int64_t count = Functor::payload_bytes;

  Buffer<unsigned char> out{count};
  Functor functor;

  explicit SizedRun(int seed) : functor(out.data(), seed) {}

  // No payload byte is zero, so this also finds an index that did not run.
  void expect_intact(SourceLocation location = SourceLocation()) const {
    expect_each(
        text("bytes of a functor of ", Bytes), [&](int64_t i) { return functor.reference(i); },
        out.to_host(), location);
  }
};

}  // namespace
