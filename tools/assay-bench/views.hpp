#pragma once

#include <Kokkos_Core.hpp>
#include <array>
#include <tuple>

#include "driver/bench.hpp"

namespace assay::bench {

template <class Data, class Space, class Layout = typename Space::array_layout>
using View = Kokkos::View<Data, Layout, typename Space::memory_space,
                          Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

template <class Layout>
inline constexpr bool is_left = std::is_same_v<Layout, Kokkos::LayoutLeft>;

template <class Layout>
const char* get_layout_name() {
  return is_left<Layout> ? "left" : "right";
}

/// An array in that layout whose value at each point is `get_value(indices...)`.
template <class Layout, std::size_t Rank, class GetValue>
Array make_grid_array(const Bench& bench, const std::array<int, Rank>& extents,
                      const GetValue& get_value) {
  std::int64_t count = 1;
  for (const int extent : extents) count *= extent;
  return Array::generate(bench.get_backend(), count, [&](std::int64_t offset) -> double {
    std::array<int, Rank> point{};
    auto rest = unsigned(offset);
    for (std::size_t step = 0; step < Rank; ++step) {
      const auto index = is_left<Layout> ? step : Rank - 1 - step;
      point[index] = int(rest % extents[index]);
      rest /= extents[index];
    }
    return std::apply(get_value, point);
  });
}

inline bool is_interior(int index, int extent) { return index > 0 && index < extent - 1; }

}  // namespace assay::bench
