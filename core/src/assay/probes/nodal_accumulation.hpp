#pragma once

#include <Kokkos_Core.hpp>
#include <array>
#include <vector>

namespace assay::probes {

/// A 3-D mesh of zones with two layers of padding. A zone has the index of its lowest node.
struct PaddedMesh {
  static constexpr int padding = 2;
  int ni, nj, nk;  ///< real zones along each axis

  int jp() const { return ni + 2 * padding; }
  int kp() const { return jp() * (nj + 2 * padding); }
  int size() const { return kp() * (nk + 2 * padding); }

  std::array<int, 8> get_node_offsets() const {
    return {0, 1, jp(), jp() + 1, kp(), kp() + 1, kp() + jp(), kp() + jp() + 1};
  }

  bool is_real_zone(int i, int j, int k) const {
    const auto is_inside = [](int index, int count) {
      return index >= padding && index < padding + count;
    };
    return is_inside(i, ni) && is_inside(j, nj) && is_inside(k, nk);
  }

  std::vector<int> real_zones() const {
    std::vector<int> zones;
    for (int zone = 0; zone < size(); ++zone) {
      if (is_real_zone(zone % jp(), zone % kp() / jp(), zone / kp())) zones.push_back(zone);
    }
    return zones;
  }

  /// The expected value of `node`, gathered from its adjacent zones by their coordinates.
  double reference(int node, const std::vector<double>& volumes) const {
    double sum = 0;
    for (int corner = 0; corner < 8; ++corner) {
      const int i = node % jp() - corner % 2;
      const int j = node % kp() / jp() - corner / 2 % 2;
      const int k = node / kp() - corner / 4;
      if (is_real_zone(i, j, k)) sum += volumes[i + j * jp() + k * kp()] / 8;
    }
    return sum;
  }
};

/// Each real zone adds an eighth of its volume to its eight nodes, atomically, through unmanaged
/// views that alias one array.
template <class MemorySpace>
class NodalAccumulation {
 public:
  NodalAccumulation(const int* zones, const double* volumes, double* nodes, int node_count,
                    const std::array<int, 8>& offsets)
      : m_zones(zones), m_volumes(volumes) {
    for (int c = 0; c < 8; ++c) m_corners[c] = Nodes(nodes + offsets[c], node_count - offsets[c]);
  }

  KOKKOS_FUNCTION void operator()(int real_zone) const {
    const int zone = m_zones[real_zone];
    const double share = 0.125 * m_volumes[zone];
    for (const auto& corner : m_corners) Kokkos::atomic_add(&corner(zone), share);
  }

 private:
  using Nodes = Kokkos::View<double*, MemorySpace, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;
  const int* m_zones;
  const double* m_volumes;
  Nodes m_corners[8];
};

}  // namespace assay::probes
