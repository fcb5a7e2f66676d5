#pragma once

#include <Kokkos_Macros.hpp>
#include <cstdint>

namespace assay::probes {

/// One store. No compiler has a reason to give it private memory.
struct Trivial {
  using result_type = std::int64_t;
  result_type* out;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const { out[i] = i + 1; }

  static result_type reference(std::int64_t i) { return i + 1; }
};

}  // namespace assay::probes
