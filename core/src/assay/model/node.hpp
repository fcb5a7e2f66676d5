#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>

namespace assay::model {

/// Properties of a build or a machine, by dotted name: `kokkos.version` is written to JSON as
/// `{"kokkos": {"version": ...}}`.
using Environment = std::map<std::string, std::string>;

/// Empty if there is no such property.
inline std::string_view get_property(const Environment& environment, const std::string& name) {
  const auto found = environment.find(name);
  return found == environment.end() ? std::string_view() : found->second;
}

/// One machine of a report that merges several. A row of such a report has, as its `node`, the
/// names of all machines that produced it, joined by commas.
struct Node {
  /// When two reports of one machine are merged, the greater state takes precedence.
  enum class State { missing, complete, incomplete, unreadable };
  static constexpr std::array<std::string_view, 4> state_names{"missing", "complete", "incomplete",
                                                               "unreadable"};

  std::string name;
  State state = State::missing;
  std::string problem;        ///< the error message, if it is unreadable
  Environment environment;    ///< the properties that not all machines share
  std::string configuration;  ///< in a report that merges several configurations

  bool operator==(const Node&) const = default;
};

constexpr std::string_view to_string(Node::State state) {
  return Node::state_names[static_cast<std::size_t>(state)];
}

}  // namespace assay::model
