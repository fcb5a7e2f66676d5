#pragma once

#include <Kokkos_Macros.hpp>
#include <cstddef>
#include <cstdint>

namespace assay::probes {

/// A functor of exactly `Bytes` bytes. Index i copies out byte i of its payload.
template <std::size_t Bytes>
class SizedFunctor {
  static_assert(Bytes > sizeof(void*) && Bytes % alignof(void*) == 0);

 public:
  using result_type = unsigned char;
  static constexpr std::size_t payload_bytes = Bytes - sizeof(void*);

  /// Functors with different seeds differ in every byte.
  SizedFunctor(result_type* out, int seed) : m_out(out) {
    for (std::size_t i = 0; i < payload_bytes; ++i) m_payload[i] = 1 + (i + i / 251 + seed) % 251;
  }

  KOKKOS_FUNCTION void operator()(std::int64_t i) const { m_out[i] = m_payload[i]; }

  result_type reference(std::int64_t i) const { return m_payload[i]; }

 private:
  result_type* m_out;
  result_type m_payload[payload_bytes];
};

}  // namespace assay::probes
