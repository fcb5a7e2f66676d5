#pragma once

#include <string_view>

namespace assay::symbols {

/// Returns the part of Kernel::file that two builds have in common: `x.o` for both `build/x.o` and
/// `build/libx.a(x.o)`.
inline std::string_view get_object_name(std::string_view file) {
  file.remove_prefix(file.find_last_of("/(") + 1);
  return file.substr(0, file.find(')'));
}

}  // namespace assay::symbols
