#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <utility>
#include <vector>

namespace assay::support {

/// Sorts `items` stably by `get_key(item)`. Computes each key and moves each item only once.
template <class Item, class GetKey>
void sort_by(std::vector<Item>& items, const GetKey& get_key) {
  std::vector<std::pair<decltype(get_key(items[0])), std::size_t>> keys;
  keys.reserve(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) keys.emplace_back(get_key(items[i]), i);
  std::vector<std::size_t> order(items.size());  // a key may be a tuple of references
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](auto a, auto b) { return keys[a] < keys[b]; });
  std::vector<Item> sorted;
  sorted.reserve(items.size());
  for (const auto index : order) sorted.push_back(std::move(items[index]));
  items = std::move(sorted);
}

}  // namespace assay::support
