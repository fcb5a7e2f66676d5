#pragma once

#include <dlfcn.h>
#include <link.h>

#include <string>
#include <string_view>

namespace assay::capture {

inline std::string_view get_file_name(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

/// Returns a handle of the loaded library whose file name starts with `prefix`, or null. Unlike
/// RTLD_NEXT, this also works from code that dlopen loaded after that library.
inline void* find_loaded_library(std::string_view prefix) {
  struct Search {
    std::string_view prefix;
    std::string path;
  } search{prefix};
  const auto visit = [](dl_phdr_info* object, std::size_t, void* opaque) {
    auto& [name_prefix, path] = *static_cast<Search*>(opaque);
    if (!get_file_name(object->dlpi_name).starts_with(name_prefix)) return 0;
    path = object->dlpi_name;
    return 1;
  };
  if (dl_iterate_phdr(visit, &search) == 0) return nullptr;
  return dlopen(search.path.c_str(), RTLD_LAZY | RTLD_NOLOAD);
}

/// Returns the definition of `name` in the loaded library whose file name starts with `prefix`, or
/// null.
template <class Function>
Function* find_library_function(std::string_view prefix, const char* name) {
  void* const library = find_loaded_library(prefix);
  return library != nullptr ? reinterpret_cast<Function*>(dlsym(library, name)) : nullptr;
}

}  // namespace assay::capture
