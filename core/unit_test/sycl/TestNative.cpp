// Interoperability of Kokkos with the SYCL runtime.

#include "../common/suite.hpp"

namespace {

struct Native {
  using Stream = sycl::queue;

  static Stream create_stream(int device_id) {
    const auto& queue = Space().sycl_queue();
    const auto own = queue.get_device();
    const auto peer = own.get_platform()
                          .get_devices(own.get_info<sycl::info::device::device_type>())
                          .at(device_id);
    const sycl::property::queue::in_order in_order;
    return peer == own ? Stream(queue.get_context(), own, in_order) : Stream(peer, in_order);
  }
  static Space make_space(const Stream& stream) { return Space(stream); }
  static Stream get_stream(const Space& space) { return space.sycl_queue(); }
  static void synchronize(Stream& stream) { stream.wait_and_throw(); }
  static void release(Stream& /*stream*/) {}

  static void* allocate(std::size_t bytes, const Stream& stream) {
    return sycl::malloc_device(bytes, stream);
  }
  static void release(void* memory, const Stream& stream) { sycl::free(memory, stream); }
  static void copy(void* to, const void* from, std::size_t bytes, Stream& stream) {
    stream.memcpy(to, from, bytes);
  }

  // x is the last dimension of an nd_range.
  template <class Functor>
  static void launch(Stream& stream, const Extents& grid, const Extents& block,
                     const Functor& functor) {
    const sycl::range<3> local(block[2], block[1], block[0]);
    stream.parallel_for(sycl::nd_range<3>(sycl::range<3>(grid[2], grid[1], grid[0]) * local, local),
                        [=](sycl::nd_item<3> item) {
                          functor(item.get_global_id(2), item.get_global_id(1),
                                  item.get_global_id(0));
                        });
  }

  static const char* get_memory_kind(const void* memory) {
    const auto kind = sycl::get_pointer_type(memory, Space().sycl_queue().get_context());
    if (kind == sycl::usm::alloc::unknown) return "ordinary";
    if (kind == sycl::usm::alloc::host) return "pinned";
    return kind == sycl::usm::alloc::shared ? "managed" : "device";
  }
};

}  // namespace

#include "../common/native_cases.hpp"

namespace {

// The control of native_launch_agrees_with_kokkos: unreversed (x, y, z) must be detected.
TEST(TEST_CATEGORY, native_dimensions_are_reversed) {
  NativeArray<int> native(device().id, nx * ny * nz);
  const AddCoordinates functor{native.data};
  const auto run = observe([&] {
    native.stream.parallel_for(
        sycl::nd_range<3>({nx, ny, nz}, {8, 4, 2}), [=](sycl::nd_item<3> item) {
          functor(item.get_global_id(2), item.get_global_id(1), item.get_global_id(0));
        });
  });
  EXPECT_THAT(run, testing::AllOf(Grid(Extents{7, 3, 5}), Block(Extents{2, 4, 8})));
  EXPECT_THAT(native.to_host(), testing::Contains(0))
      << "x reached " << nx << " although its extent is " << nz;
}

}  // namespace
