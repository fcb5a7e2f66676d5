#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace assay::fuzz {

/// A reader, with properties that must hold for any input. libFuzzer and the seeded tests share
/// these.
struct Target {
  std::string_view name;
  /// Returns whether the input was accepted. Throws std::logic_error if a property fails.
  bool (*run)(const std::string& input);
  std::vector<std::string> seeds;
};

std::vector<Target> make_targets();

}  // namespace assay::fuzz
