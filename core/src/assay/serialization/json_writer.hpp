#pragma once

#include <cmath>
#include <string>
#include <string_view>
#include <type_traits>

#include <assay/support/concat.hpp>

namespace assay::serialization {

/// The white space in an object or array.
enum class JsonLayout : char {
  compact,   ///< `{"a":1,"b":2}`
  spaced,    ///< `{"a": 1, "b": 2}`
  indented,  ///< one member or element per line, indented by one space per nesting level
};

/// Appends `text` as a JSON string, which is also a valid TOML string. Each invalid UTF-8 sequence
/// becomes U+FFFD.
void append_json_string(std::string& json, std::string_view text);

/// Appends JSON to a string and inserts the separators. The caller balances the `begin_` and `end_`
/// calls, and writes a key before each value in an object.
class JsonWriter {
 public:
  /// `layout` is the default for the outermost object or array.
  explicit JsonWriter(std::string& output, JsonLayout layout = JsonLayout::compact)
      : m_output(output), m_layouts(1, static_cast<char>(layout)) {}

  /// Writes element `index` of the array that is open in `parent` to a separate `output`, so that
  /// several threads can format one array. Afterwards call `parent.mark_non_empty()`.
  JsonWriter(std::string& output, const JsonWriter& parent, std::size_t index)
      : m_output(output), m_layouts(parent.m_layouts), m_is_empty(index == 0) {}

  void mark_non_empty() { m_is_empty = false; }

  /// Without `layout`, an object or array has that of its parent.
  void begin_object() { begin('{', get_layout()); }
  void begin_object(JsonLayout layout) { begin('{', layout); }
  void end_object() { end('}'); }
  void begin_array() { begin('[', get_layout()); }
  void begin_array(JsonLayout layout) { begin('[', layout); }
  void end_array() { end(']'); }

  void write_key(std::string_view key);

  /// Writes a string, a Boolean, a number, an optional or a range of these. `nullptr`, an empty
  /// optional and a number that is not finite become `null`.
  template <class Value>
  void write_value(const Value& value) {
    if constexpr (std::is_null_pointer_v<Value>) {
      write_raw("null");
    } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
      write_separator();
      append_json_string(m_output, value);
    } else if constexpr (std::is_arithmetic_v<Value>) {
      if (!std::isfinite(static_cast<double>(value))) return write_raw("null");
      write_separator();
      support::append(m_output, value);
    } else if constexpr (requires { value.has_value(); }) {
      value ? write_value(*value) : write_raw("null");
    } else {
      begin_array();
      for (const auto& element : value) write_value(element);
      end_array();
    }
  }

  template <class Value>
  void write_member(std::string_view key, const Value& value) {
    write_key(key);
    write_value(value);
  }

  /// Writes a value that is already formatted as JSON.
  void write_raw(std::string_view json);

  /// Passes the text written so far to `sink`, and clears the output string.
  template <class Function>
  void flush(const Function& sink) {
    sink(m_output);
    m_output.clear();
  }

 private:
  JsonLayout get_layout() const { return static_cast<JsonLayout>(m_layouts.back()); }
  void begin(char bracket, JsonLayout layout);
  void end(char bracket);
  void write_separator();
  void write_line_break();

  std::string& m_output;
  std::string m_layouts;   ///< a stack of JsonLayout; as a string it rarely allocates
  bool m_is_empty = true;  ///< whether the innermost object or array has no element yet
  bool m_follows_key = false;
};

}  // namespace assay::serialization
