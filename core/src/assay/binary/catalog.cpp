#include <assay/binary/catalog.hpp>

#include <algorithm>
#include <tuple>
#include <utility>

#include <assay/binary/mapping.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/parallel.hpp>
#include <assay/support/sort.hpp>

namespace assay::binary {

void Catalog::add_image(std::string file, std::vector<Kernel> kernels) {
  auto& image = m_images.emplace_back(Image{std::move(file), std::move(kernels)});
  bool is_referenced = false;
  for (auto& kernel : image.kernels) {
    if (kernel.is_placeholder()) {
      add_placeholder(kernel, image.file);
    } else {
      is_referenced |= add_kernel(kernel, image.file);
    }
  }
  if (!is_referenced) m_images.pop_back();
}

bool Catalog::add_kernel(Kernel& kernel, const std::string& file) {
  const auto [entry, is_new] = m_group_indices.try_emplace(kernel.symbol, m_groups.size());
  if (is_new) m_groups.emplace_back();
  auto& occurrences = m_groups[entry->second].occurrences;
  const auto ptx_architecture = std::exchange(kernel.ptx_architecture, std::nullopt);
  const auto copy = std::ranges::find_if(occurrences, [&](const Occurrence& other) {
    return other.kernel->target == kernel.target && *other.kernel == kernel;
  });
  if (copy == occurrences.end()) {
    occurrences.push_back({&kernel, &file, ptx_architecture});
    return true;
  }
  ++copy->copies;
  if (ptx_architecture && (!copy->ptx_architecture || ptx_architecture < copy->ptx_architecture))
    copy->ptx_architecture = ptx_architecture;
  return false;
}

void Catalog::add_placeholder(Kernel& placeholder, const std::string& file) {
  placeholder.name = support::concat("(", file, ": ", placeholder.name, ")");
  placeholder.file = file;
  auto& row =
      m_placeholders.try_emplace({placeholder.name, placeholder.target}, placeholder).first->second;
  row.copies = row.copies.value_or(0) + 1;
}

void Catalog::SymbolGroup::move_into_rows(Kernel* row) {
  // Shorter targets first, so that sm_90 comes before sm_100.
  support::sort_by(occurrences, [](const Occurrence& occurrence) {
    const std::string_view target = occurrence.kernel->target;
    return std::pair(std::min(target.find(':'), target.size()), target);
  });
  const auto mechanism = symbols::get_launch_mechanism(get_symbol());
  for (const auto& occurrence : occurrences) {
    auto& kernel = *row++ = std::move(*occurrence.kernel);
    kernel.name = identity.name;
    kernel.variant = identity.variant;
    kernel.file = *occurrence.file;
    kernel.copies = occurrence.copies;
    kernel.ptx_architecture = occurrence.ptx_architecture;
    kernel.launch_mechanism = mechanism;
    kernel.launch_bound_blocks = identity.launch_bound_blocks;
    if (!kernel.launch_bound_threads) kernel.launch_bound_threads = identity.launch_bound_threads;
  }
}

std::vector<Kernel> Catalog::extract_rows(int thread_count) {
  support::for_each_index(m_groups.size(), thread_count, [&](std::size_t i, int) {
    m_groups[i].identity = symbols::identify_kernel(m_groups[i].get_symbol());
  });
  std::vector<SymbolGroup*> order;
  order.reserve(m_groups.size());
  for (auto& group : m_groups) order.push_back(&group);
  std::ranges::sort(order, {}, [](const SymbolGroup* group) {
    return std::tie(group->identity.name, group->get_symbol());
  });
  auto row_count = m_placeholders.size();
  for (auto* group : order) {
    group->first_row = row_count;
    row_count += group->occurrences.size();
  }
  std::vector<Kernel> rows;
  rows.reserve(row_count);
  request_huge_pages(rows.data(), row_count * sizeof(Kernel));
  rows.resize(row_count);
  std::ranges::transform(m_placeholders, rows.begin(),
                         [](auto& entry) { return std::move(entry.second); });
  support::for_each_index(order.size(), thread_count, [&](std::size_t i, int) {
    order[i]->move_into_rows(&rows[order[i]->first_row]);
  });
  return rows;
}

}  // namespace assay::binary
