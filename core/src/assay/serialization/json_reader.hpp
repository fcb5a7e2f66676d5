#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace assay::serialization {

/// A parsed JSON value. Only the members for its `type` are valid, because the parser reuses values
/// to avoid allocations.
struct JsonValue {
  /// A number is an `integer` if it fits std::int64_t and has no fraction part or exponent.
  enum class Type { null, boolean, integer, real, string, array, object };

  Type type = Type::null;
  bool boolean = false;
  std::int64_t integer = 0;
  double number = 0;  ///< of an `integer` too
  std::string text;
  std::string key;              ///< if the parent is an object
  std::size_t child_count = 0;  ///< how many elements of `storage` are in use
  std::vector<JsonValue> storage;

  /// The elements of an array, or the members of an object.
  std::span<const JsonValue> get_children() const { return {storage.data(), child_count}; }
};

/// Receives one element of the top-level array `key`. `row` is valid only during the call.
using JsonRowHandler = std::function<void(std::string_view key, const JsonValue& row)>;

/// Parses a JSON object, up to the first zero byte of `text`. The elements of its top-level arrays
/// are passed to `handle_row` and not stored, so those arrays are empty in the result.
/// Throws Error on invalid syntax, a duplicate key, or more than 64 nesting levels.
JsonValue parse_json_object(std::string_view text, const JsonRowHandler& handle_row);

}  // namespace assay::serialization
