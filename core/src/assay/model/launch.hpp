#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include <assay/model/kernel.hpp>

namespace assay {

/// Sizes along x, y and z. x is the fastest on every backend, SYCL included.
using Extents = std::array<std::int64_t, 3>;

/// The product of `extents`, which saturates at INT64_MAX.
inline Count volume(const std::optional<Extents>& extents) {
  if (!extents) return std::nullopt;
  const auto product = double((*extents)[0]) * double((*extents)[1]) * double((*extents)[2]);
  return product < 0x1p62 ? static_cast<std::int64_t>(product) : INT64_MAX;
}

/// One intercepted kernel launch, successful or not.
struct Launch {
  std::string label;   ///< of the Kokkos dispatch; empty for a launch outside any
  std::string symbol;  ///< empty on host backends
  std::string name;
  std::optional<Extents> grid;   ///< in blocks
  std::optional<Extents> block;  ///< in threads
  Count dynamic_shared_bytes;
  std::optional<bool> succeeded;
  std::string error;  ///< the vendor's error message, if it failed

  Count block_size() const { return volume(block); }
};

}  // namespace assay
