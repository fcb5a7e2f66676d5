#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace assay::support {

/// Returns `text` with each control character replaced by \xNN: one line, safe for a terminal.
std::string escape_control_characters(std::string_view text);

/// Returns `text` quoted, if necessary, as one argument of a POSIX shell command.
std::string quote_shell_argument(std::string_view text);

/// Whether all of `text` matches `pattern`, in which only `*` is special: it matches any sequence
/// of characters. Brackets and question marks are ordinary, because C++ names are full of them.
bool matches_pattern(std::string_view pattern, std::string_view text);

/// Formats `seconds` with two decimals and a unit, such as `2.64 ms`.
std::string format_duration(double seconds);

/// Returns `count` and the pluralized `noun`, such as "1 kernel" or "2 kernels".
std::string format_count(std::size_t count, std::string_view noun);

template <class Strings>
std::string join(const Strings& items, std::string_view separator = ", ") {
  std::string text;
  bool is_first = true;
  for (const auto& item : items) {
    if (!is_first) text += separator;
    text += item;
    is_first = false;
  }
  return text;
}

/// Returns the non-empty items of `list`, as views into it.
std::vector<std::string_view> split_list(std::string_view list, std::string_view separator = ",");

/// Returns `list` with its items sorted and its duplicates removed.
std::string sort_list(std::string_view list, std::string_view separator = ",");

/// Joins the first `max_count` items and appends the number omitted: "a, b and 3 more".
std::string abbreviate_list(std::vector<std::string_view> items, std::size_t max_count = 20);

}  // namespace assay::support
