#include <assay/serialization/json_reader.hpp>

#include <nlohmann/json.hpp>

#include <assay/support/concat.hpp>
#include <assay/support/error.hpp>

namespace assay::serialization {

using support::concat;

namespace {

/// Builds a JsonValue from the events of nlohmann's SAX parser, which dictates the public names.
class JsonValueBuilder {
 public:
  JsonValueBuilder(JsonValue& root, const JsonRowHandler& handle_row)
      : m_root(root), m_handle_row(handle_row) {}

  bool null() { return end_value(begin_value(Type::null)); }
  bool binary(nlohmann::json::binary_t&) { return false; }
  bool start_object(std::size_t) { return begin_container(Type::object); }
  bool start_array(std::size_t) { return begin_container(Type::array); }
  bool end_array() { return end_object(); }

  bool end_object() {
    const auto& container = *m_parents.back();
    m_parents.pop_back();
    return end_value(container);
  }

  bool boolean(bool boolean) {
    auto& value = begin_value(Type::boolean);
    value.boolean = boolean;
    return end_value(value);
  }

  bool number_integer(std::int64_t integer) {
    auto& value = begin_value(Type::integer);
    value.integer = integer;
    value.number = static_cast<double>(integer);
    return end_value(value);
  }

  bool number_unsigned(std::uint64_t integer) {
    return integer <= INT64_MAX ? number_integer(static_cast<std::int64_t>(integer))
                                : number_float(static_cast<double>(integer), {});
  }

  bool number_float(double number, const std::string&) {
    auto& value = begin_value(Type::real);
    value.number = number;
    return end_value(value);
  }

  bool string(std::string& text) {
    auto& value = begin_value(Type::string);
    value.text.swap(text);
    return end_value(value);
  }

  bool key(std::string& key) {
    for (const auto& member : m_parents.back()->get_children()) {
      if (member.key.size() == key.size() && member.key[0] == key[0] && member.key == key)
        throw Error(concat("duplicate key \"", key, "\""));
    }
    add_child(*m_parents.back()).key.swap(key);
    return true;
  }

  bool parse_error(std::size_t, const std::string&, const std::exception& error) {
    const std::string_view message = error.what();
    throw Error(concat(message.substr(message.find(' ') + 1)));  // without "[json.exception...]"
  }

 private:
  using Type = JsonValue::Type;
  static constexpr std::size_t max_depth = 64;

  static JsonValue& add_child(JsonValue& parent) {
    if (parent.child_count == parent.storage.size()) parent.storage.emplace_back();
    return parent.storage[parent.child_count++];
  }

  JsonValue& begin_value(Type type) {
    if (m_parents.empty() && type != Type::object)
      throw Error("the top-level value is not a JSON object");
    auto* parent = m_parents.empty() ? nullptr : m_parents.back();
    auto& value = parent == nullptr             ? m_root
                  : parent->type == Type::array ? add_child(*parent)
                                                : parent->storage[parent->child_count - 1];
    value.type = type;
    value.child_count = 0;
    return value;
  }

  bool end_value(const JsonValue& value) {
    if (m_parents.size() == 2 && m_parents[1]->type == Type::array) {
      m_handle_row(m_parents[1]->key, value);
      m_parents[1]->child_count = 0;
    }
    return true;
  }

  bool begin_container(Type type) {
    if (m_parents.size() == max_depth)
      throw Error(concat("values are nested more than ", max_depth, " levels deep"));
    m_parents.push_back(&begin_value(type));
    return true;
  }

  JsonValue& m_root;
  const JsonRowHandler& m_handle_row;
  std::vector<JsonValue*> m_parents;  ///< the open objects and arrays, outermost first
};

}  // namespace

JsonValue parse_json_object(std::string_view text, const JsonRowHandler& handle_row) {
  JsonValue root;
  JsonValueBuilder builder(root, handle_row);
  nlohmann::json::sax_parse(text, &builder);
  return root;
}

}  // namespace assay::serialization
