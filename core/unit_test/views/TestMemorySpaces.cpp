// Compares Kokkos::SpaceAccessibility with real accesses, and copies particles between spaces.

#include <cstdlib>

#include "../common/suite.hpp"
#include "host_access.hpp"

namespace {

using DeviceMemory = Space::memory_space;
using Kokkos::HostSpace;

template <class Accessor, class Memory>
constexpr bool is_accessible = Kokkos::SpaceAccessibility<Accessor, Memory>::accessible;

struct TripleAndAdd {
  int* values;
  KOKKOS_FUNCTION void operator()(int i) const { values[i] = 3 * values[i] + i; }
};

/// Accesses `Memory` from the host and from `Space`, wherever SpaceAccessibility allows it.
template <class Memory>
void expect_declared_access() {
  constexpr int n = 10007;
  std::vector<int> values(n, 5);
  const Kokkos::View<int*, HostSpace> host(values.data(), n);
  const Kokkos::View<int*, Memory> memory(Kokkos::view_alloc("memory", Kokkos::WithoutInitializing),
                                          n);
  const TripleAndAdd step{memory.data()};
  Kokkos::deep_copy(memory, host);
  if (is_accessible<Space, Memory>) Kokkos::parallel_for(Range<>(0, n), step);
  Space().fence();
  for (int i = 0; is_accessible<HostSpace, Memory> && i < n; ++i) step(i);
  Kokkos::deep_copy(host, memory);
  constexpr int steps = int(is_accessible<Space, Memory>) + int(is_accessible<HostSpace, Memory>);
  ASSERT_GT(steps, 0);
  expect_each("values", [](int i) { return steps == 1 ? 15 + i : 45 + 4 * i; }, values);
}

template <class Memory>
void expect_host_and_device_access() {
  EXPECT_TRUE((is_accessible<HostSpace, Memory>));
  EXPECT_TRUE((is_accessible<Space, Memory>));
  expect_declared_access<Memory>();
}

TEST(TEST_CATEGORY, memory_is_accessible_as_stated) {
  point("host", [] {
    EXPECT_TRUE((is_accessible<HostSpace, HostSpace>));
    expect_declared_access<HostSpace>();
  });
  point("device", [] {
    EXPECT_TRUE((is_accessible<Space, DeviceMemory>));
    expect_declared_access<DeviceMemory>();
  });
  point("pinned", [] {
#ifdef KOKKOS_HAS_SHARED_HOST_PINNED_SPACE
    expect_host_and_device_access<Kokkos::SharedHostPinnedSpace>();
#else
    not_built("this Kokkos has no SharedHostPinnedSpace");
#endif
  });
}

TEST(TEST_CATEGORY, managed_memory_is_accessible_as_stated) {
#ifdef KOKKOS_HAS_SHARED_SPACE
  expect_host_and_device_access<Kokkos::SharedSpace>();
#else
  not_built("this Kokkos has no SharedSpace");
#endif
}

TEST(TEST_CATEGORY, device_is_the_one_chosen) {
  if (!Backend::has_blocks) GTEST_SKIP() << "a host backend has no devices to choose from";
  expect_value("the device of the default instance", Kokkos::device_id(), device().id);
  if (const char* chosen = std::getenv("KOKKOS_DEVICE_ID")) {
    expect_value("the device in KOKKOS_DEVICE_ID", std::stoi(chosen), device().id);
  }
  EXPECT_LT(device().id, device().count);
}

template <class Memory>
struct Particles {
  Kokkos::View<double*, Memory> x, y, z, vx, vy, vz;
  Kokkos::View<int*, Memory> id;

  explicit Particles(int n)
      : x("x", n), y("y", n), z("z", n), vx("vx", n), vy("vy", n), vz("vz", n), id("id", n) {}

  template <class OtherMemory>
  void copy_from(const Particles<OtherMemory>& other) const {
    Kokkos::deep_copy(x, other.x);
    Kokkos::deep_copy(y, other.y);
    Kokkos::deep_copy(z, other.z);
    Kokkos::deep_copy(vx, other.vx);
    Kokkos::deep_copy(vy, other.vy);
    Kokkos::deep_copy(vz, other.vz);
    Kokkos::deep_copy(id, other.id);
  }
};

struct Advance {
  Particles<DeviceMemory> p;
  Visits visits;

  KOKKOS_FUNCTION void operator()(int i) const {
    visits(p.id(i));
    p.x(i) += 0.25 * p.vx(i);
    p.y(i) += 0.25 * p.vy(i);
    p.z(i) += 0.25 * p.vz(i);
  }
};

TEST(TEST_CATEGORY, particle_set_up) {
  constexpr int nx = 23, ny = 17, nz = 11, n = nx * ny * nz, steps = 4;
  const Particles<HostSpace> start(n), end(n);
  for (int i = 0; i < n; ++i) {
    const int row = i / nx, plane = row / ny;
    start.x(i) = i % nx;
    start.y(i) = row % ny;
    start.z(i) = plane;
    start.vx(i) = i % 7 - 3;
    start.vy(i) = i % 5 - 2;
    start.vz(i) = i % 3 - 1;
    start.id(i) = n - 1 - i;
  }
  const Particles<DeviceMemory> particles(n);
  particles.copy_from(start);
  // Other vendors may map device memory into the host, so only NVIDIA's must be unreadable.
  if (!is_accessible<HostSpace, DeviceMemory> && device().architecture.starts_with("sm_")) {
    EXPECT_FALSE(is_host_readable(particles.x.data())) << "the host can read device memory";
  }
  EXPECT_TRUE(is_host_readable(start.x.data()));
  for (int step = 0; step < steps; ++step) {
    const VisitLog log(n);
    Kokkos::parallel_for(Range<>(0, n), Advance{particles, log.visits()});
    log.expect_each_once();
  }
  end.copy_from(particles);
  const auto expect_moved = [](const char* axis, const auto& from, const auto& velocity,
                               const auto& to) {
    expect_each(
        axis, [&](int i) { return from(i) + velocity(i); },
        std::vector<double>(to.data(), to.data() + n));
  };
  expect_moved("x", start.x, start.vx, end.x);
  expect_moved("y", start.y, start.vy, end.y);
  expect_moved("z", start.z, start.vz, end.z);
}

}  // namespace
