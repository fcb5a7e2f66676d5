#include <assay/support/text.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdio>
#include <utility>

#include <assay/support/concat.hpp>

namespace assay::support {

std::string escape_control_characters(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string result;
  result.reserve(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    auto byte = static_cast<unsigned char>(text[i]);
    const bool c1_control = byte == 0xc2 && i + 1 < text.size() && (text[i + 1] & 0xe0) == 0x80;
    if (c1_control) byte = static_cast<unsigned char>(text[++i]);
    if (c1_control || byte < 0x20 || byte == 0x7f) {
      result += {'\\', 'x', digits[byte >> 4], digits[byte & 15]};
    } else {
      result += text[i];
    }
  }
  return result;
}

std::string quote_shell_argument(std::string_view text) {
  const auto needs_no_quotes = [](unsigned char c) {
    return std::isalnum(c) || std::string_view("_-+=./,:@").find(c) != std::string_view::npos;
  };
  if (!text.empty() && std::all_of(text.begin(), text.end(), needs_no_quotes))
    return std::string(text);
  std::string argument = "'";
  for (const char c : text) argument += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return argument + "'";
}

bool matches_pattern(std::string_view pattern, std::string_view text) {
  constexpr auto npos = std::string_view::npos;
  auto star_index = pattern.find('*');
  if (star_index == npos) return pattern == text;
  if (!text.starts_with(pattern.substr(0, star_index))) return false;
  text.remove_prefix(star_index);
  pattern.remove_prefix(star_index + 1);
  while ((star_index = pattern.find('*')) != npos) {
    const auto index = text.find(pattern.substr(0, star_index));
    if (index == npos) return false;
    text.remove_prefix(index + star_index);
    pattern.remove_prefix(star_index + 1);
  }
  return text.ends_with(pattern);
}

std::string format_duration(double seconds) {
  const auto [scale, unit] = seconds >= 1      ? std::pair(1.0, "s")
                             : seconds >= 1e-3 ? std::pair(1e3, "ms")
                                               : std::pair(1e6, "us");
  std::array<char, 40> text{};
  std::snprintf(text.data(), text.size(), "%.2f %s", seconds * scale, unit);
  return text.data();
}

std::string format_count(std::size_t count, std::string_view noun) {
  return concat(count, " ", noun, count == 1 ? "" : "s");
}

std::vector<std::string_view> split_list(std::string_view list, std::string_view separator) {
  std::vector<std::string_view> items;
  for (std::size_t start = 0, end = 0; start < list.size(); start = end + separator.size()) {
    end = std::min(list.find(separator, start), list.size());
    if (end > start) items.push_back(list.substr(start, end - start));
  }
  return items;
}

std::string sort_list(std::string_view list, std::string_view separator) {
  auto items = split_list(list, separator);
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
  return join(items, separator);
}

std::string abbreviate_list(std::vector<std::string_view> items, std::size_t max_count) {
  if (items.size() <= max_count) return join(items);
  const auto omitted_count = items.size() - max_count;
  items.resize(max_count);
  return concat(join(items), " and ", omitted_count, " more");
}

}  // namespace assay::support
