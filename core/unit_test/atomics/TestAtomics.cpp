// The table of atomics for floating-point and wide types, and nodal accumulation.

#include <assay/probes/atomic_heavy.hpp>
#include <assay/probes/nodal_accumulation.hpp>

#include "atomic_table.hpp"

namespace {

TEST(TEST_CATEGORY, atomics_of_floating_point) {
  sweep_atomics<float>("float");
  sweep_atomics<double>("double");
}

/// Too wide for any processor's compare-and-swap, so it needs a lock.
struct Triple {
  double x = 0, y = 0, z = 0;
  Triple() = default;
  KOKKOS_FUNCTION explicit Triple(int value) : x(value), y(2 * value), z(-value) {}
  KOKKOS_FUNCTION Triple& operator+=(const Triple& other) {
    x += other.x;
    y += other.y;
    z += other.z;
    return *this;
  }
  KOKKOS_FUNCTION friend Triple operator+(Triple a, const Triple& b) { return a += b; }
  bool operator==(const Triple&) const = default;
  friend std::ostream& operator<<(std::ostream& out, const Triple& t) {
    return out << "(" << t.x << ", " << t.y << ", " << t.z << ")";
  }
};

TEST(TEST_CATEGORY, atomics_of_wide_types) {
  sweep_atomics<Kokkos::complex<float>>("complex<float>");
  sweep_atomics<Kokkos::complex<double>>("complex<double>");
  atomic_point("24 bytes", "add", "contended",
               [] { expect_atomic_probe_works<probes::AtomicHeavy<Triple>>(3); });
}

struct NodalResult {
  std::vector<double> nodes;
  bool had_contention;
};

struct NodalRun {
  probes::PaddedMesh mesh;
  std::vector<double> volumes;

  explicit NodalRun(probes::PaddedMesh size) : mesh(size), volumes(size.size()) {
    for (int zone = 0; zone < mesh.size(); ++zone) volumes[zone] = 1 + zone % 13;
  }

  std::vector<double> reference() const {
    std::vector<double> nodes(mesh.size());
    for (int node = 0; node < mesh.size(); ++node) nodes[node] = mesh.reference(node, volumes);
    return nodes;
  }

  NodalResult accumulate(const std::array<int, 8>& offsets) const {
    const auto real_zones = mesh.real_zones();
    const Buffer<int> zones(real_zones);
    const Buffer<double> zone_volumes(volumes), nodes(mesh.size());
    const probes::NodalAccumulation<Space::memory_space> probe(zones.data(), zone_volumes.data(),
                                                               nodes.data(), mesh.size(), offsets);
    const bool had_contention = launch_with_control(probe, real_zones.size());
    return {nodes.to_host(), had_contention};
  }
};

double sum_values(const std::vector<double>& values) {
  double sum = 0;
  for (const double value : values) sum += value;
  return sum;
}

TEST(TEST_CATEGORY, nodal_accumulation) {
  const auto get_point_name = [](const probes::PaddedMesh& mesh) {
    return text("zones=", mesh.ni, "x", mesh.nj, "x", mesh.nk);
  };
  // These meshes test the indexing. They have too few zones for a race.
  for (const auto mesh : std::vector<probes::PaddedMesh>{{1, 1, 1}, {5, 3, 2}}) {
    point(get_point_name(mesh), [&] {
      const NodalRun run(mesh);
      expect_values("nodes", run.reference(), run.accumulate(mesh.get_node_offsets()).nodes);
    });
  }
  const probes::PaddedMesh large_mesh{61, 47, full_tier() ? 503 : 33};
  point(get_point_name(large_mesh), [&] {
    const NodalRun run(large_mesh);
    const auto expected = run.reference();
    run_until_contended(get_kernel_contention(), [&] {
      const auto result = run.accumulate(large_mesh.get_node_offsets());
      expect_values("nodes", expected, result.nodes);
      return result.had_contention;
    });
  });
  // These offsets give the correct total but incorrect nodes, which the comparison must detect.
  point("control with wrong offsets", [] {
    const NodalRun run({5, 3, 2});
    const int jp = run.mesh.jp(), kp = run.mesh.kp();
    const auto nodes = run.accumulate({0, 1, jp, jp, jp, kp, kp, kp}).nodes;
    expect_value("total", sum_values(run.reference()), sum_values(nodes));
    EXPECT_NE(run.reference(), nodes) << "the incorrect offsets were not detected";
  });
}

}  // namespace
