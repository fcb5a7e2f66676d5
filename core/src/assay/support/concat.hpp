#pragma once

#include <array>
#include <charconv>
#include <string>
#include <string_view>
#include <type_traits>

namespace assay::support {

/// Appends strings and numbers to `text`. A fraction gets the fewest digits that read back to it.
template <class... Parts>
void append(std::string& text, const Parts&... parts) {
  const auto append_one = [&text]<class Part>(const Part& part) {
    if constexpr (std::is_same_v<Part, bool>) {
      text += part ? "true" : "false";
    } else if constexpr (std::is_arithmetic_v<Part> && !std::is_same_v<Part, char>) {
      std::array<char, 32> digits{};
      text.append(digits.data(), std::to_chars(digits.data(), digits.data() + 32, part).ptr);
    } else {
      text += part;
    }
  };
  (append_one(parts), ...);
}

template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  append(text, parts...);
  return text;
}

}  // namespace assay::support
