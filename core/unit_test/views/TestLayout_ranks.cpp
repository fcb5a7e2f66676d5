// deep_copy at each rank, with and without an instance. It must not write to the gaps of a view.

#include <numeric>

#include "../common/suite.hpp"

namespace {

using Cell = std::uint16_t;  // an odd count is not a multiple of the word size

template <int Rank>
struct Pointers {
  using type = typename Pointers<Rank - 1>::type*;
};
template <>
struct Pointers<0> {
  using type = Cell;
};

/// Strides with the first or the last index fastest, and `step` cells between neighbours.
struct StridePattern {
  const char* name;
  bool first_is_fastest;
  int step;

  Kokkos::LayoutStride make_layout(int rank) const {
    const int extents[] = {5, 3, 7, 3, 2, 3, 2, 3};
    Kokkos::LayoutStride result;
    for (int k = 0, stride = step; k < rank; ++k) {
      const int d = first_is_fastest ? k : rank - 1 - k;
      result.dimension[d] = extents[d];
      result.stride[d] = stride;
      stride *= extents[d];
    }
    return result;
  }

  /// Memory that is `gap` everywhere but in the cells, which get `value(row-major index)`.
  template <class Value>
  std::vector<Cell> make_image(int rank, Cell gap, const Value& value) const {
    const auto shape = make_layout(rank);
    const int count =
        std::accumulate(shape.dimension, shape.dimension + rank, 1, std::multiplies<int>());
    std::vector<Cell> memory(step * count + 4, gap);
    for (int index = 0; index < count; ++index) {
      std::size_t offset = 0;
      for (int d = rank - 1, remainder = index; d >= 0; remainder /= shape.dimension[d--])
        offset += remainder % shape.dimension[d] * shape.stride[d];
      memory[offset] = value(index);
    }
    return memory;
  }
};

template <class To, class From>
void copy_cells(bool on_instance, const To& to, const From& from) {
  if (on_instance) {
    Kokkos::deep_copy(Space(), to, from);
  } else {
    Kokkos::deep_copy(to, from);
  }
}

template <int Rank>
void sweep_copies() {
  using View = Kokkos::View<typename Pointers<Rank>::type, Kokkos::LayoutStride, Space>;
  const StridePattern stride_patterns[] = {
      {"first fastest", true, 1}, {"last fastest", false, 1}, {"with gaps", true, 2}};
  const auto get_cell_value = [](int index) { return Cell(index + 1); };
  for (const bool on_instance : {false, true}) {
    for (const auto& to : stride_patterns) {
      const auto name = text(" to ", to.name, " rank=", Rank, on_instance ? " on an instance" : "");
      const auto before = to.make_image(Rank, 60001, [](int) { return Cell(60002); });
      for (const auto& from : stride_patterns) {
        point(from.name + name, [&] {
          const Buffer<Cell> source(from.make_image(Rank, 60003, get_cell_value)), target(before);
          copy_cells(on_instance, View(target.data(), to.make_layout(Rank)),
                     View(source.data(), from.make_layout(Rank)));
          expect_values("memory", to.make_image(Rank, 60001, get_cell_value), target.to_host());
        });
      }
      for (const Cell value : {0, 42}) {
        point(text(value, name), [&] {
          const Buffer<Cell> target(before);
          copy_cells(on_instance, View(target.data(), to.make_layout(Rank)), value);
          expect_values("memory", to.make_image(Rank, 60001, [&](int) { return value; }),
                        target.to_host());
        });
      }
    }
  }
}

TEST(TEST_CATEGORY, deep_copy_at_each_rank) {
  sweep_copies<1>();
  sweep_copies<2>();
  sweep_copies<4>();
  sweep_copies<5>();
  sweep_copies<6>();
  sweep_copies<7>();
  sweep_copies<8>();
}

}  // namespace
