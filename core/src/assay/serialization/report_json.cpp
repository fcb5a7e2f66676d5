#include <assay/serialization/report_json.hpp>

#include <algorithm>
#include <utility>

#include <assay/serialization/report_fields.hpp>

namespace assay::serialization {

using model::Environment;
using model::Report;

namespace {

/// The visitor that writes each field of a record as a member of the open object.
class FieldWriter {
 public:
  explicit FieldWriter(JsonWriter& json) : m_json(json) {}

  template <class Value>
  void operator()(std::string_view key, const Value& value, const FieldRules& rules = {}) {
    if (rules.is_omitted_if_empty && is_empty(value)) return;
    m_json.write_key(key);
    const bool is_null = std::is_same_v<Value, std::string> && rules.is_nullable && is_empty(value);
    is_null ? m_json.write_value(nullptr) : write_value(value);
  }

  void operator()(const model::AnyMetric& metric, const Kernel& kernel, const FieldRules& rules) {
    const auto value = metric.get(kernel);
    if (rules.is_omitted_if_empty && !value) return;
    m_json.write_key(metric.key);
    if (!value) return m_json.write_value(nullptr);
    const auto text = metric.format_value(*value);
    metric.kind == model::AnyMetric::Kind::choice ? m_json.write_value(text)
                                                  : m_json.write_raw(text);
  }

  template <class Value>
  void write_value(const Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      m_json.write_value(to_string(value));
    } else if constexpr (requires { visit_fields(value, *this); }) {
      constexpr bool is_one_line =
          std::is_same_v<Value, Kernel> || std::is_same_v<Value, model::LaunchStatistics>;
      m_json.begin_object(is_one_line ? JsonLayout::compact : JsonLayout::indented);
      visit_fields(value, *this);
      m_json.end_object();
    } else {
      m_json.write_value(value);
    }
  }

  template <class Element>
  void write_value(const std::vector<Element>& elements) {
    m_json.begin_array();
    for (const auto& element : elements) write_value(element);
    m_json.end_array();
  }

  void write_value(const Environment& environment) {
    write_properties(environment.begin(), environment.end(), 0);
  }

 private:
  template <class Value>
  static bool is_empty(const Value& value) {
    if constexpr (requires { value.empty(); }) {
      return value.empty();
    } else {
      return value == Value{};
    }
  }

  /// Writes the properties in [first, last), whose names share `prefix_size` bytes, as an object.
  /// Each dot in a name starts a nested object, unless that object's key is a property itself.
  void write_properties(Environment::const_iterator first, Environment::const_iterator last,
                        std::size_t prefix_size) {
    constexpr std::size_t max_prefix_size = 56;  // keeps the nesting within the reader's limit
    m_json.begin_object();
    for (auto property = first; property != last;) {
      const auto& name = property->first;
      const auto dot = name.find('.', prefix_size);
      const auto parent = std::string_view(name).substr(0, dot);
      const auto is_parent = [&](const auto& other) { return other.first == parent; };
      if (dot >= max_prefix_size || std::any_of(first, property, is_parent)) {
        m_json.write_member(std::string_view(name).substr(prefix_size), property->second);
        ++property;
        continue;
      }
      const auto group_end = std::find_if(property, last, [&](const auto& other) {
        return other.first.compare(0, dot + 1, name, 0, dot + 1) != 0;
      });
      m_json.write_key(parent.substr(prefix_size));
      write_properties(std::exchange(property, group_end), group_end, dot + 1);
    }
    m_json.end_object();
  }

  JsonWriter& m_json;
};

}  // namespace

std::string to_json(const Report& report) {
  std::string text;
  JsonWriter json(text);
  write_report_head(json, report);
  FieldWriter(json).write_value(report.kernels);
  json.end_object();
  text += '\n';
  return text;
}

void write_report_head(JsonWriter& json, const Report& report) {
  FieldWriter writer(json);
  json.begin_object(JsonLayout::indented);
  json.write_member("schema", Report::schema);
  visit_head_fields(report, writer);
  json.write_key("kernels");
}

std::string format_report_head(const Report& report) {
  std::string text;
  JsonWriter json(text);
  write_report_head(json, report);
  json.begin_array();
  return text;
}

void write_kernel_json(JsonWriter& json, const Kernel& kernel) {
  FieldWriter(json).write_value(kernel);
}

void append_kernel_json(std::string& json, const Kernel& kernel) {
  JsonWriter writer(json);
  write_kernel_json(writer, kernel);
}

void append_launch_identity(std::string& json, const model::LaunchStatistics& launch) {
  JsonWriter writer(json);
  FieldWriter field_writer(writer);
  writer.begin_object();
  visit_identity_fields(launch, field_writer);
}

}  // namespace assay::serialization
