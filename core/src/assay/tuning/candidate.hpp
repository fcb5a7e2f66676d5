#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace assay {

/// One way to launch a functor: all that `sweep` may change in a policy.
struct Candidate {
  /// An MDRangePolicy's inner iteration order.
  enum class Order { none, left, right };

  /// The arguments of Kokkos::LaunchBounds. Zero means no bound.
  struct Bounds {
    int threads = 0;
    int blocks = 0;

    bool operator==(const Bounds&) const = default;
  };

  Order order = Order::none;
  /// The sides of a tile; or the team size and the vector length; or a range's chunk size.
  std::vector<std::int64_t> shape;
  Bounds bounds;
  int desired_occupancy = -1;  ///< in percent; negative if the policy asks for none

  bool operator==(const Candidate&) const = default;
};

/// Such as `Iterate::Right, tile 2 x 2 x 64`.
std::string to_string(const Candidate& candidate);

}  // namespace assay
