#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <assay/model/kernel.hpp>

namespace assay::diff {

struct OccupancyLoss {
  std::int64_t block_size;
  double before;
  double after;

  /// Such as `occupancy at 128 threads 100% -> 25%`.
  std::string describe() const;
};

/// The largest loss of theoretical occupancy at a block size that Kokkos launches such a kernel
/// with. Empty if there is none, or if neither kernel comes from a binary.
std::optional<OccupancyLoss> find_occupancy_loss(const Kernel& before, const Kernel& after);

}  // namespace assay::diff
