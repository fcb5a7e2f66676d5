// Parses a known-fault file.

#include <algorithm>
#include <limits>

#include <assay/model/backend.hpp>
#include <assay/results/known_faults/known_faults.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/error.hpp>
#include <assay/support/toml_library.hpp>

namespace assay::results {
namespace {

/// An error in an entry. parse_known_faults adds the file name.
struct EntryError {
  toml::source_index line;
  std::string message;
};

[[noreturn]] void throw_entry_error(const toml::node& node, const std::string& message) {
  throw EntryError{node.source().begin.line, message};
}

std::string read_string(const toml::node& node, const std::string& key) {
  const auto text = node.value_exact<std::string>();
  if (!text || text->empty()) throw_entry_error(node, "\"" + key + "\" must be a non-empty string");
  return *text;
}

std::vector<std::string> read_strings(const toml::node& node, const std::string& key) {
  if (!node.is_array()) return {read_string(node, key)};
  std::vector<std::string> strings;
  for (const auto& element : *node.as_array()) strings.push_back(read_string(element, key));
  if (strings.empty()) throw_entry_error(node, "\"" + key + "\" is an empty list");
  return strings;
}

// A pasted no-break space would otherwise silently disable the entry.
std::vector<std::string> read_platform_patterns(const toml::node& node, const std::string& key) {
  auto patterns = read_strings(node, key);
  for (const auto& pattern : patterns) {
    const bool is_ascii =
        std::all_of(pattern.begin(), pattern.end(), [](unsigned char c) { return c < 0x80; });
    if (!is_ascii || pattern.front() == ' ' || pattern.back() == ' ')
      throw_entry_error(node, "\"" + pattern + "\" can match no " + key +
                                  ": it has a leading or trailing space, or is not ASCII");
  }
  return patterns;
}

bool read_flag(const toml::node& node, const std::string& key) {
  if (!node.is_boolean()) throw_entry_error(node, "\"" + key + "\" must be true or false");
  return node.as_boolean()->get();
}

VersionRange parse_version_range(const toml::node& node, std::string text) try {
  constexpr int max_component = std::numeric_limits<int>::max();
  std::erase(text, ' ');
  const auto separator_index = text.find("..");
  const auto first = text.substr(0, separator_index);
  const auto last = separator_index == std::string::npos ? text : text.substr(separator_index + 2);
  const VersionRange range{parse_version(first),
                           last.empty() ? Version{max_component, max_component, max_component}
                                        : parse_version(last, max_component)};
  if (range.last < range.first) throw Error("\"" + text + "\" ends below its first version");
  return range;
} catch (const Error& error) {
  throw_entry_error(node,
                    error.what() + std::string("; write \"4.7.01\", \"4.6..4.7\" or \"5.0..\""));
}

std::vector<std::string> read_backends(const toml::node& node) {
  auto backends = read_strings(node, "backend");
  for (auto& backend : backends) {
    for (auto& c : backend) c = char(std::tolower(static_cast<unsigned char>(c)));
    if (model::find_backend_info(backend) != nullptr) continue;
    auto message = support::concat("unknown backend \"", backend, "\"; expected one of:");
    for (const auto& row : model::get_backend_table()) support::append(message, " ", row.name);
    throw_entry_error(node, message);
  }
  return backends;
}

void read_key(KnownFault& fault, const std::string& key, const toml::node& value) {
  if (key == "case") {
    fault.cases = read_strings(value, key);
  } else if (key == "backend") {
    fault.backends = read_backends(value);
  } else if (key == "kokkos") {
    for (const auto& text : read_strings(value, key))
      fault.kokkos.push_back(parse_version_range(value, text));
  } else if (key == "points") {
    fault.points = read_strings(value, key);
  } else if (key == "architecture") {
    fault.architectures = read_platform_patterns(value, key);
  } else if (key == "compiler") {
    fault.compilers = read_platform_patterns(value, key);
  } else if (key == "message") {
    fault.messages = read_strings(value, key);
  } else if (key == "hang") {
    fault.hang = read_flag(value, key);
  } else if (key == "intermittent") {
    fault.intermittent = read_flag(value, key);
  } else if (key == "reason") {
    fault.reason = read_string(value, key);
  } else if (key == "upstream") {
    fault.upstream = read_string(value, key);
  } else {
    throw_entry_error(value, "unknown key \"" + key + "\"");
  }
}

toml::table parse_document(std::string_view toml) {
  std::uint32_t line = 1;
  try {
    support::reject_deep_keys(toml, line);
    return toml::parse(toml);
  } catch (const toml::parse_error& error) {
    throw EntryError{error.source().begin.line, error.what()};
  } catch (const Error& error) {
    throw EntryError{line, error.what()};
  }
}

KnownFault read_entry(const toml::table& table, const std::string& file) {
  KnownFault fault{.origin = file + ":" + std::to_string(table.source().begin.line)};
  for (const auto& [key, value] : table) read_key(fault, std::string(key.str()), value);
  for (const std::string required : {"case", "backend", "kokkos", "reason"}) {
    if (!table.contains(required)) throw_entry_error(table, "missing key \"" + required + "\"");
  }
  return fault;
}

}  // namespace

std::vector<KnownFault> parse_known_faults(std::string_view toml, const std::string& file) try {
  std::vector<KnownFault> faults;
  const auto document = parse_document(toml);
  for (const auto& [key, value] : document) {
    if (key != "fault") throw_entry_error(value, "unknown key \"" + std::string(key.str()) + "\"");
    if (!value.is_array_of_tables()) throw_entry_error(value, "begin each entry with [[fault]]");
    for (const auto& entry : *value.as_array())
      faults.push_back(read_entry(*entry.as_table(), file));
  }
  return faults;
} catch (const EntryError& error) {
  throw Error(file + ":" + std::to_string(error.line) + ": " + error.message);
}

}  // namespace assay::results
