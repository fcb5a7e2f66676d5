#pragma once

#include <string_view>
#include <vector>

namespace assay::runner {

/// The data that `assay_add_tests()` compiles into a test program, so that it needs no other file.
struct Program {
  struct Entry {
    std::string_view name;
    std::string_view text;
  };

  std::vector<Entry> known_fault_files;  ///< the path and the content of each file
  std::vector<Entry> build_properties;   ///< the key and the value of each property
  std::vector<std::string_view> single_stream_topics;
};

/// Defined in the source that `assay_add_tests()` generates.
const Program& program();

/// Returns the value of the build property `name`, or an empty string if the program has none.
inline std::string_view get_build_property(std::string_view name) {
  for (const auto& property : program().build_properties) {
    if (property.name == name) return property.text;
  }
  return {};
}

}  // namespace assay::runner
