#pragma once

// The cases that CUDA, HIP and SYCL each run through their own API. The including file defines
// `Native`, with:
// - Stream, create_stream(device), synchronize(stream), release(stream)
// - make_space(stream), get_stream(space)
// - allocate(bytes, stream), release(memory, stream), copy(to, from, bytes, stream)
// - get_memory_kind(memory)
// - launch(stream, grid, block, functor), which calls functor(x, y, z) with the global thread ids

#include <assay/assay.hpp>

#include "native_support.hpp"
#include "slow_kernel.hpp"

namespace {

/// A native stream or queue, with native memory on its device.
template <class T>
struct NativeArray {
  Native::Stream stream;
  std::size_t count;
  T* data;

  NativeArray(int device_id, std::size_t size)
      : stream(Native::create_stream(device_id)),
        count(size),
        data(static_cast<T*>(Native::allocate(size * sizeof(T), stream))) {
    const std::vector<T> zeros(count);
    Native::copy(data, zeros.data(), count * sizeof(T), stream);
    Native::synchronize(stream);
  }
  NativeArray(const NativeArray&) = delete;
  NativeArray& operator=(const NativeArray&) = delete;
  ~NativeArray() {
    Native::release(data, stream);
    Native::release(stream);
  }

  /// Copies the array to the host. Synchronises only this stream.
  std::vector<T> to_host() {
    std::vector<T> values(count);
    Native::copy(values.data(), data, count * sizeof(T), stream);
    Native::synchronize(stream);
    return values;
  }
};

constexpr int nx = 40, ny = 12, nz = 14;

/// Adds a code of each point's coordinates to a LayoutLeft array.
struct AddCoordinates {
  int* out;
  KOKKOS_FUNCTION void operator()(int x, int y, int z) const {
    if (x < nx && y < ny && z < nz) out[x + nx * (y + ny * z)] += 1 + x + 100 * y + 10000 * z;
  }
  static int reference(int index) {
    return 1 + index % nx + 100 * (index / nx % ny) + 10000 * (index / nx / ny);
  }
};

TEST(TEST_CATEGORY, native_launch_agrees_with_kokkos) {
  NativeArray<int> native(device().id, nx * ny * nz);
  const Buffer<int> kokkos(native.count);
  const auto run = observe([&] {
    Native::launch(native.stream, {5, 3, 7}, {8, 4, 2}, AddCoordinates{native.data});
    Kokkos::parallel_for("mine", MDRange<3, left>({0, 0, 0}, {nx, ny, nz}, {8, 4, 2}),
                         AddCoordinates{kokkos.data()});
  });
  expect_each("native", AddCoordinates::reference, native.to_host());
  expect_each("Kokkos", AddCoordinates::reference, kokkos.to_host());
  ASSERT_THAT(run, testing::AllOf(LaunchCount(2), Succeeded(), Grid(Extents{5, 3, 7}),
                                  Block(Extents{8, 4, 2})));
  EXPECT_EQ(run.launches[0].label, "");
  EXPECT_EQ(run.launches[1].label, "mine");
}

TEST(TEST_CATEGORY, native_failed_launch_is_observed) {
  NativeArray<int> native(device().id, nx * ny * nz);
  const auto run = observe([&] {
    const int64_t oversized_block_size = 2 * device().max_block_size;
    std::ignore = attempt([&] {
      Native::launch(native.stream, {1, 1, 1}, {oversized_block_size / 4, 4, 1},
                     AddCoordinates{native.data});
    });
  });
  Backend::take_error(Space());
  EXPECT_THAT(run, testing::AllOf(LaunchCount(1), testing::Not(Succeeded())));
  expect_each("cells", [](int) { return 0; }, native.to_host());
}

TEST(TEST_CATEGORY, native_stream_orders_kokkos_kernels) {
  point("Kokkos on a native stream", [] {
    NativeArray<std::uint64_t> cells(device().id, SlowKernel::count);
    const auto instance = Native::make_space(cells.stream);
    EXPECT_TRUE(Native::get_stream(instance) == cells.stream);
    const SlowKernel kernel{cells.data};
    kernel.launch(instance);
    kernel.expect_finished(cells.to_host());
  });
  point("a native copy on Kokkos's stream", [] {
    const Buffer<std::uint64_t> cells(SlowKernel::count);
    const Space instance = Kokkos::Experimental::partition_space(Space(), 1, 1)[1];
    const SlowKernel kernel{cells.data()};
    kernel.launch(instance);
    std::vector<std::uint64_t> actual(SlowKernel::count);
    auto stream = Native::get_stream(instance);
    Native::copy(actual.data(), cells.data(), actual.size() * sizeof actual[0], stream);
    instance.fence();
    kernel.expect_finished(actual);
  });
  point("the stream outlives the instance", [] {
    NativeArray<int> native(device().id, nx * ny * nz);
    Native::make_space(native.stream).fence();
    Native::launch(native.stream, {5, 3, 7}, {8, 4, 2}, AddCoordinates{native.data});
    expect_each("cells", AddCoordinates::reference, native.to_host());
  });
}

void expect_unmanaged_view_works(NativeArray<int>& native) {
  {
    const auto instance = Native::make_space(native.stream);
    const UnmanagedInts view(native.data, native.count);
    int sum = 0;
    Kokkos::parallel_reduce(Range<>(instance, 0, native.count), FillAndCountCells{view}, sum);
    expect_value("cells counted", int(native.count), sum);
  }
  expect_each("cells", [](int i) { return i + 1; }, native.to_host());
}

TEST(TEST_CATEGORY, native_pointer_in_unmanaged_view) {
  NativeArray<int> native(device().id, 10007);
  expect_unmanaged_view_works(native);
}

TEST(TEST_CATEGORY, native_several_devices) {
  if (device().count < 2) GTEST_SKIP() << "this process sees only one device";
  for (int id = 0; id < device().count; ++id) {
    if (id == device().id) continue;
    point(text("device=", id), [&] {
      NativeArray<int> remote(id, 20011), local(device().id, 10007);
      expect_value("device of the instance", id,
                   Backend::device(Native::make_space(remote.stream)).id);
      expect_unmanaged_view_works(remote);
      expect_unmanaged_view_works(local);
    });
  }
}

template <class Memory>
void expect_memory_kind(const char* kind) {
  const Kokkos::View<int*, Memory> view(Kokkos::view_alloc("memory", Kokkos::WithoutInitializing),
                                        100);
  expect_value<std::string>(text("kind of ", Memory::name(), " memory"), kind,
                            Native::get_memory_kind(view.data()));
}

TEST(TEST_CATEGORY, native_memory_attributes) {
  expect_memory_kind<Kokkos::HostSpace>("ordinary");
  expect_memory_kind<Kokkos::SharedHostPinnedSpace>("pinned");
  // With unified memory Kokkos allocates device memory as the platform prefers.
  if (!Kokkos::SpaceAccessibility<Kokkos::HostSpace, Space::memory_space>::accessible)
    expect_memory_kind<Space::memory_space>("device");
}

TEST(TEST_CATEGORY, native_managed_memory_attributes) {
  expect_memory_kind<Kokkos::SharedSpace>("managed");
}

}  // namespace
