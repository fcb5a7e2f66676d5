// The address of each element of a view, and copies between layouts.

#include "../common/suite.hpp"

namespace {

using Kokkos::LayoutLeft;
using Kokkos::LayoutRight;
using Kokkos::LayoutStride;
using Index3 = std::vector<int64_t>;
template <class Layout, class Memory = Space::memory_space>
using Cube = Kokkos::View<int***, Layout, Memory>;

constexpr int n0 = 7, n1 = 5, n2 = 11;

template <class View>
Index3 get_strides(const View& view) {
  return {int64_t(view.stride(0)), int64_t(view.stride(1)), int64_t(view.stride(2))};
}

KOKKOS_INLINE_FUNCTION int encode_indices(int i, int j, int k) {
  return 1 + 10000 * i + 100 * j + k;
}

template <class View>
struct WriteCodes {
  View view;
  KOKKOS_FUNCTION void operator()(int row) const {
    const int i = row / view.extent_int(1), j = row % view.extent_int(1);
    for (int k = 0; k < view.extent_int(2); ++k) view(i, j, k) += encode_indices(i, j, k);
  }
};

template <class View>
void write_codes(const View& view) {
  Kokkos::parallel_for(Range<>(0, view.extent(0) * view.extent(1)), WriteCodes<View>{view});
}

/// Returns the expected memory of a view: `size` zeros, with the encoded indices of each element
/// at the address that `strides` and `offset` give. It does not use Kokkos's index mapping.
std::vector<int> make_memory_image(std::size_t size, const Index3& extents, const Index3& strides,
                                   int64_t offset = 0) {
  std::vector<int> image(size);
  for (int i = 0; i < extents[0]; ++i) {
    for (int j = 0; j < extents[1]; ++j) {
      for (int k = 0; k < extents[2]; ++k)
        image.at(offset + i * strides[0] + j * strides[1] + k * strides[2]) =
            encode_indices(i, j, k);
    }
  }
  return image;
}

/// A layout for n0 x n1 x n2 elements, with the strides that it must have.
template <class Layout>
struct LayoutCase {
  const char* name;
  Layout layout;
  Index3 strides;

  std::vector<int> make_image() const { return make_memory_image(capacity, {n0, n1, n2}, strides); }
  static constexpr std::size_t capacity = 2000;
};

template <class Visit>
void for_each_layout(const Visit& visit) {
  visit(LayoutCase<LayoutLeft>{"Left", LayoutLeft(n0, n1, n2), {1, n0, n0 * n1}});
  visit(LayoutCase<LayoutRight>{"Right", LayoutRight(n0, n1, n2), {n1 * n2, n2, 1}});
  visit(LayoutCase<LayoutStride>{"Stride", LayoutStride(n0, 11, n1, 2, n2, 80), {11, 2, 80}});
}

TEST(TEST_CATEGORY, default_layout_suits_the_backend) {
  using Expected = std::conditional_t<Backend::has_blocks, LayoutLeft, LayoutRight>;
  using View = Kokkos::View<int***, Space>;
  EXPECT_TRUE((std::is_same_v<Space::array_layout, Expected>));
  EXPECT_TRUE((std::is_same_v<View::array_layout, Expected>));
  EXPECT_TRUE((std::is_same_v<View::host_mirror_type::array_layout, Expected>));
  EXPECT_TRUE((MDRange<3, default_order>::inner_direction == (Backend::has_blocks ? left : right)));
}

TEST(TEST_CATEGORY, elements_lie_where_strides_say) {
  for_each_layout([]<class Layout>(const LayoutCase<Layout>& layout_case) {
    point(layout_case.name, [&] {
      const Buffer<int> memory(layout_case.capacity);
      const Cube<Layout> view(memory.data(), layout_case.layout);
      expect_values("strides", layout_case.strides, get_strides(view));
      write_codes(view);
      expect_values("memory", layout_case.make_image(), memory.to_host());
    });
    point(text("subview of ", layout_case.name), [&] {
      const Buffer<int> memory(layout_case.capacity);
      const Cube<Layout> view(memory.data(), layout_case.layout);
      const Cube<LayoutStride> part =
          Kokkos::subview(view, std::pair(2, 6), Kokkos::ALL, std::pair(3, 10));
      expect_values("strides", layout_case.strides, get_strides(part));
      write_codes(part);
      const auto& s = layout_case.strides;
      expect_values("memory",
                    make_memory_image(layout_case.capacity, {4, n1, 7}, s, 2 * s[0] + 3 * s[2]),
                    memory.to_host());

      const auto plane = Kokkos::subview(view, Kokkos::ALL, 3, std::pair(1, 4));
      const auto line = Kokkos::subview(view, 6, std::pair(1, 5), 2);
      expect_values<int64_t>(
          "offset and strides of a plane", {3 * s[1] + s[2], s[0], s[2]},
          {plane.data() - view.data(), int64_t(plane.stride(0)), int64_t(plane.stride(1))});
      expect_values<int64_t>(
          "offset, stride and length of a line", {6 * s[0] + s[1] + 2 * s[2], s[1], 4},
          {line.data() - view.data(), int64_t(line.stride(0)), int64_t(line.extent(0))});
    });
  });
}

template <class From, class To>
void check_copy(const LayoutCase<From>& from, const LayoutCase<To>& to) {
  point(text(from.name, " to ", to.name), [&] {
    const Buffer<int> source(from.make_image()), target(to.capacity);
    Kokkos::deep_copy(Cube<To>(target.data(), to.layout), Cube<From>(source.data(), from.layout));
    expect_values("memory", to.make_image(), target.to_host());
  });
}

TEST(TEST_CATEGORY, deep_copy_between_layouts) {
  for_each_layout([]<class From>(const LayoutCase<From>& from) {
    for_each_layout([&](const auto& to) { check_copy(from, to); });
    point(text("a value to ", from.name), [&] {
      for (const int value : {0, 42}) {
        const Buffer<int> memory(std::vector<int>(from.capacity, -1));
        Kokkos::deep_copy(Cube<From>(memory.data(), from.layout), value);
        const auto image = from.make_image();
        expect_each(
            "memory", [&](int index) { return image[index] != 0 ? value : -1; }, memory.to_host());
      }
    });
    if constexpr (!std::is_same_v<From, LayoutStride>) {
      point(text(from.name, " to a mirror"), [&] {
        const Cube<From> view("allocated", n0, n1, n2);  // starts as zeros
        write_codes(view);
        const auto mirror = Kokkos::create_mirror(view);
        Kokkos::deep_copy(mirror, view);
        expect_values("memory", make_memory_image(mirror.span(), {n0, n1, n2}, from.strides),
                      {mirror.data(), mirror.data() + mirror.span()});
      });
    }
  });
}

}  // namespace
