#include <algorithm>
#include <cmath>

#include <assay/serialization/json_reader.hpp>
#include <assay/serialization/report_fields.hpp>
#include <assay/serialization/report_json.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/error.hpp>
#include <assay/support/file.hpp>
#include <assay/support/text.hpp>

namespace assay::serialization {

using model::Node;
using model::Report;
using support::concat;

namespace {

using JsonType = JsonValue::Type;

/// A scalar as text, with no quotes around a string.
std::string format_scalar(const JsonValue& value) {
  if (value.type == JsonType::string) return value.text;
  if (value.type == JsonType::boolean) return concat(value.boolean);
  if (value.type == JsonType::integer) return concat(value.integer);
  return value.type == JsonType::real ? concat(value.number) : "null";
}

std::string describe_value(const JsonValue& value) {
  if (value.type == JsonType::object) return "an object";
  if (value.type == JsonType::array) return "an array";
  if (value.type == JsonType::string) return concat('"', value.text, '"');
  const bool has_point = value.type == JsonType::real && value.number == std::floor(value.number) &&
                         std::abs(value.number) < 1e5;
  return format_scalar(value) + (has_point ? ".0" : "");
}

/// Adds the scalars below `parent` to `environment`, under their keys or indices joined by dots.
void flatten_properties(const JsonValue& parent, const std::string& prefix,
                        model::Environment& environment) {
  for (const auto& child : parent.get_children()) {
    auto name = parent.type == JsonType::array ? concat(prefix, &child - parent.storage.data())
                                               : prefix + child.key;
    if (child.type == JsonType::object || child.type == JsonType::array) {
      flatten_properties(child, name += '.', environment);
    } else if (child.type != JsonType::null) {
      environment[std::move(name)] = format_scalar(child);
    }
  }
}

/// The visitor that validates and assigns each field of a record from one JSON object.
class FieldReader {
 public:
  explicit FieldReader(const JsonValue& object) : m_members(object.get_children()) {}

  /// Null if there is no such member. The search starts after the previous match, because members
  /// are usually in the order of the fields.
  const JsonValue* find_member(std::string_view key) {
    for (std::size_t i = 0; i < m_members.size(); ++i) {
      if (m_next_index == m_members.size()) m_next_index = 0;
      const auto& member = m_members[m_next_index++];
      if (member.key == key) return &member;
    }
    return nullptr;
  }

  template <class Value>
  void operator()(std::string_view key, Value& value, const FieldRules& rules = {}) {
    if (find_field(key, rules)) read_value(*m_field, value);
  }

  void operator()(const model::AnyMetric& metric, Kernel& kernel, const FieldRules& rules) {
    using enum model::AnyMetric::Kind;
    if (!find_field(metric.key, rules) || m_field->type == JsonType::null) return;
    metric.set(kernel, metric.kind == choice     ? metric.parse_choice(read_field<std::string>())
                       : metric.kind == fraction ? read_field<double>()
                       : metric.kind == flag     ? double(read_field<bool>())
                                                 : double(read_field<std::int64_t>()));
  }

 private:
  bool find_field(std::string_view key, const FieldRules& rules) {
    m_field = find_member(key);
    m_rules = rules;
    if (m_field == nullptr && rules.is_required) throw Error(concat("missing key \"", key, "\""));
    return m_field != nullptr && !(rules.is_nullable && m_field->type == JsonType::null);
  }

  template <class Value>
  Value read_field() const {
    Value value{};
    read_value(*m_field, value);
    return value;
  }

  [[noreturn]] void reject_value(const JsonValue& json, std::string_view expected) const {
    throw Error(concat("invalid ", m_field->key, ": expected ", expected, ", actual ",
                       describe_value(json)));
  }

  void read_value(const JsonValue& json, std::string& text) const {
    if (json.type != JsonType::string) reject_value(json, "a string");
    text = json.text;
  }

  void read_value(const JsonValue& json, bool& boolean) const {
    if (json.type != JsonType::boolean) reject_value(json, "true or false");
    boolean = json.boolean;
  }

  void read_value(const JsonValue& json, double& number) const {
    const bool is_number = json.type == JsonType::integer || json.type == JsonType::real;
    if (!is_number || json.number < 0 || json.number > double(m_rules.max_value))
      reject_value(json, concat("a number from 0 to ", m_rules.max_value));
    number = json.number;
  }

  template <std::signed_integral Integer>
  void read_value(const JsonValue& json, Integer& integer) const {
    std::int64_t value = json.type == JsonType::integer ? json.integer : -1;
    if (json.type == JsonType::real && m_rules.allows_decimal_point &&
        json.number == std::floor(json.number) && std::abs(json.number) < 0x1p63)
      value = static_cast<std::int64_t>(json.number);
    if (value < 0 || value > m_rules.max_value)
      reject_value(json, concat("an integer from 0 to ", m_rules.max_value));
    integer = static_cast<Integer>(value);
  }

  /// The index of the string `json` in `names`.
  std::ptrdiff_t read_name(const JsonValue& json, std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, json.text);
    if (json.type != JsonType::string || found == names.end())
      reject_value(json, "one of " + support::join(names));
    return found - names.begin();
  }

  void read_value(const JsonValue& json, model::Status& status) const {
    status = static_cast<model::Status>(read_name(json, model::status_names));
  }

  void read_value(const JsonValue& json, Node::State& state) const {
    state = static_cast<Node::State>(read_name(json, Node::state_names));
  }

  void read_value(const JsonValue& json, Extents& extents) const {
    if (json.type != JsonType::array || json.child_count != extents.size())
      reject_value(json, "an array of 3 integers");
    for (std::size_t i = 0; i < extents.size(); ++i) read_value(json.storage[i], extents[i]);
  }

  void read_value(const JsonValue& json, model::Environment& environment) const {
    if (json.type != JsonType::object) reject_value(json, "an object");
    flatten_properties(json, "", environment);
  }

  void read_value(const JsonValue& json, model::Finding& finding) const {
    if (json.type != JsonType::object) reject_value(json, "an object");
    FieldReader reader(json);
    visit_fields(finding, reader);
  }

  template <class Value>
  void read_value(const JsonValue& json, std::optional<Value>& value) const {
    if (json.type != JsonType::null) read_value(json, value.emplace());
  }

  template <class Element>
  void read_value(const JsonValue& json, std::vector<Element>& elements) const {
    if (json.type != JsonType::array) reject_value(json, "an array");
    elements.reserve(json.child_count);
    for (const auto& element : json.get_children()) read_value(element, elements.emplace_back());
  }

  std::span<const JsonValue> m_members;
  std::size_t m_next_index = 0;
  const JsonValue* m_field = nullptr;  ///< the member that is being read
  FieldRules m_rules;                  ///< of that member
};

[[noreturn]] void reject_list(std::string_view key) {
  throw Error(concat(key, " is not a list of objects"));
}

template <class Row>
void read_row(std::string_view key, const JsonValue& json, std::vector<Row>& rows) {
  if (json.type != JsonType::object) reject_list(key);
  try {
    FieldReader reader(json);
    auto& row = rows.emplace_back();
    if constexpr (std::is_same_v<Row, model::LaunchStatistics>) {
      row.timed_count = -1;  // if it is absent, `seconds` covers all launches
      visit_fields(row, reader);
      if (row.timed_count < 0) row.timed_count = row.seconds ? row.count : 0;
    } else {
      visit_fields(row, reader);
    }
  } catch (const Error& error) {
    throw Error(concat("row ", rows.size(), " of ", key, ": ", error.what()));
  }
}

template <class Value>
concept RowList = requires(Value& value) { value.emplace_back(); };

/// Calls `visit(key, member)` for each field of `report` but `schema`.
void visit_report_fields(Report& report, const auto& visit) {
  const auto ignore_rules = [&](std::string_view key, auto& member, FieldRules = {}) {
    visit(key, member);
  };
  visit_head_fields(report, ignore_rules);
  visit("kernels", report.kernels);
}

void check_schema(const JsonValue* schema) {
  if (schema == nullptr) throw Error("missing key \"schema\"");
  const bool is_number = schema->type == JsonType::integer || schema->type == JsonType::real;
  if (is_number && schema->number == Report::schema) return;
  throw Error(concat("it has schema ", describe_value(*schema), ", but this release reads schema ",
                     Report::schema));
}

}  // namespace

Report parse_report(std::string_view json, const std::string& origin) try {
  Report report;
  std::string row_error;  // deferred: an unsupported schema explains it, and may come later
  const auto root = parse_json_object(json, [&](std::string_view list_key, const JsonValue& row) {
    if (!row_error.empty()) return;
    try {
      visit_report_fields(report, [&]<class Member>(std::string_view key, Member& member) {
        if constexpr (RowList<Member>) {
          if (key == list_key) read_row(key, row, member);
        }
      });
    } catch (const Error& error) {
      row_error = error.what();
    }
  });
  FieldReader reader(root);
  check_schema(reader.find_member("schema"));
  if (!row_error.empty()) throw Error(row_error);
  visit_report_fields(report, [&]<class Member>(std::string_view key, Member& member) {
    if constexpr (RowList<Member>) {
      const auto* list = reader.find_member(key);
      if (list != nullptr && list->type != JsonType::array) reject_list(key);
    } else {
      reader(key, member);
    }
  });
  return report;
} catch (const std::exception& error) {
  constexpr std::size_t max_message_bytes = 300;  // a message can quote a token of any length
  throw Error(concat(origin, ": not a readable Assay report: ",
                     std::string_view(error.what()).substr(0, max_message_bytes)));
}

Report read_report(const std::filesystem::path& path) {
  return parse_report(support::read_file(path, max_report_bytes), path.string());
}

}  // namespace assay::serialization
