#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

#include <assay/support/concat.hpp>

namespace assay::tuning {

inline std::string format_fixed(double value, int decimals) {
  std::array<char, 64> text{};
  std::snprintf(text.data(), text.size(), "%.*f", decimals, value);
  return text.data();
}

inline std::string join_numbers(const std::vector<std::int64_t>& numbers, const char* separator) {
  std::string text;
  for (const auto number : numbers) support::append(text, text.empty() ? "" : separator, number);
  return text;
}

}  // namespace assay::tuning
