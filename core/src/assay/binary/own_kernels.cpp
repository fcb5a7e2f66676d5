#include <assay/binary/own_kernels.hpp>

#include <link.h>

#include <map>
#include <mutex>

#include <assay/binary/scan.hpp>
#include <assay/model/target.hpp>

namespace assay::binary {
namespace {

/// Returns the path of the loaded file that contains `address`, or an empty string.
std::string find_loaded_file(const void* address) {
  struct Search {
    std::uintptr_t address;
    std::string path;
  } search{reinterpret_cast<std::uintptr_t>(address)};
  const auto visit = [](dl_phdr_info* object, std::size_t, void* opaque) {
    auto& [search_address, path] = *static_cast<Search*>(opaque);
    for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
      if (segment.p_type != PT_LOAD ||
          search_address - object->dlpi_addr - segment.p_vaddr >= segment.p_memsz)
        continue;
      path = object->dlpi_name[0] == '\0' ? "/proc/self/exe" : object->dlpi_name;
      return 1;
    }
    return 0;
  };
  dl_iterate_phdr(visit, &search);
  return search.path;
}

using SpillsBySymbol = std::map<std::string, std::optional<bool>, std::less<>>;

SpillsBySymbol read_spills(const std::string& path, std::string_view device) {
  const auto matches_device = [&](std::string_view target) {
    return model::get_base_target(target) == device;
  };
  SpillsBySymbol spills;
  for (const auto& kernel : scan({{path}}, {.matches_target_filter = matches_device}).kernels) {
    const auto kernel_spills = kernel.is_final() ? kernel.spills : std::nullopt;
    auto& entry = spills.try_emplace(kernel.symbol, kernel_spills).first->second;
    if (entry != kernel_spills) entry.reset();
  }
  return spills;
}

}  // namespace

std::optional<bool> find_spills_in_loaded_code(const void* host_address, std::string_view symbol,
                                               std::string_view target) {
  static std::mutex mutex;
  static std::map<std::pair<std::string, std::string>, SpillsBySymbol> cache;

  const std::pair key(find_loaded_file(host_address), std::string(model::get_base_target(target)));
  if (key.first.empty()) return std::nullopt;
  const std::lock_guard lock(mutex);
  auto file = cache.find(key);
  if (file == cache.end()) file = cache.emplace(key, read_spills(key.first, key.second)).first;
  const auto kernel = file->second.find(symbol);
  return kernel == file->second.end() ? std::nullopt : kernel->second;
}

}  // namespace assay::binary
