#include <assay/trace/row_index.hpp>

#include <cstring>

namespace assay::trace {
namespace {

/// Omits the symbol, which is long and nearly always determined by the kernel handle.
std::size_t hash_site(const Event& event) {
  const std::hash<std::string_view> hash;
  return hash(event.label) * 31 + hash(event.region) + std::hash<void*>()(event.launch.kernel);
}

const char* get_error(const Event& event) {
  return event.launch.error != nullptr ? event.launch.error : "";
}

}  // namespace

RowIndex::Site* RowIndex::find_site(const Event& event) {
  const auto [first, last] = m_sites.equal_range(hash_site(event));
  for (auto entry = first; entry != last; ++entry) {
    auto& site = entry->second;
    if (site.label == event.label && site.region == event.region &&
        site.key.pattern == event.pattern && site.key.backend == event.backend &&
        site.key.succeeded == event.succeeded && site.key.launch.kernel == event.launch.kernel &&
        site.key.launch.in_graph == event.launch.in_graph && site.error == get_error(event) &&
        std::strcmp(site.symbol.c_str(), event.launch.symbol) == 0) {
      return &site;
    }
  }
  return nullptr;
}

LiveReport::Counters* RowIndex::find_shape(Event& event) {
  const auto* const site = find_site(event);
  if (site == nullptr) return nullptr;
  auto& launch = event.launch;
  const auto search = [&]() -> LiveReport::Counters* {
    for (const auto& shape : site->shapes) {
      if (shape.grid == launch.grid && shape.block == launch.block &&
          shape.dynamic_shared_bytes == launch.dynamic_shared_bytes)
        return shape.counters;
    }
    return nullptr;
  };
  if (auto* const row = search(); row != nullptr || site->shapes.size() < max_shapes) return row;
  launch.grid.reset();
  if (auto* const row = search(); row != nullptr || site->shapes.size() < 2 * max_shapes)
    return row;
  launch.block.reset();
  launch.dynamic_shared_bytes.reset();
  return search();
}

LiveReport::Counters* RowIndex::find(Event& event) {
  auto* const row = find_shape(event);
  const auto limit = max_rows + (event.succeeded == false ? max_extra_failed_rows : 0);
  if (row != nullptr || m_counters.size() < limit) return row;
  m_overflowed = true;
  event = {.label = "(beyond the limit)",
           .backend = event.backend,
           .succeeded = event.succeeded,
           .launch = {.error = event.launch.error}};
  return find_shape(event);
}

LiveReport::Counters* RowIndex::add(const Event& event, const LiveReport::Counters& counters) {
  auto* site = find_site(event);
  const auto& launch = event.launch;
  if (site == nullptr) {
    Site added{std::string(event.label), std::string(event.region), launch.symbol, get_error(event),
               Event{.pattern = event.pattern,
                     .backend = event.backend,
                     .succeeded = event.succeeded,
                     .launch = {.kernel = launch.kernel, .in_graph = launch.in_graph}}};
    site = &m_sites.emplace(hash_site(event), std::move(added))->second;
  }
  auto* const row = &m_counters.emplace_back(counters);
  site->shapes.push_back({launch.grid, launch.block, launch.dynamic_shared_bytes, row});
  return row;
}

}  // namespace assay::trace
