#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <assay/model/node.hpp>

/// Merging of environments.
namespace assay::results {

/// Whether known faults fail the run.
bool is_strict(const model::Environment& environment);

/// Adds the properties of `source` to `destination`. A property on which they disagree keeps all
/// its values, sorted and joined by ` | `. One strict run makes the result strict.
void merge_properties(model::Environment& destination, const model::Environment& source);

/// The values of a property that `merge_properties` may have joined. Empty if it is absent.
std::vector<std::string_view> get_property_values(const model::Environment& environment,
                                                  const std::string& name);

/// Removes and returns the properties on which all `members` with an environment agree.
template <class Member>
model::Environment extract_shared_properties(std::vector<Member>& members) {
  std::optional<model::Environment> shared;
  for (const auto& member : members) {
    if (member.environment.empty()) continue;
    if (!shared) shared = member.environment;
    std::erase_if(*shared, [&](const auto& property) {
      const auto found = member.environment.find(property.first);
      return found == member.environment.end() || found->second != property.second;
    });
  }
  if (!shared) return {};
  for (auto& member : members) {
    std::erase_if(member.environment,
                  [&](const auto& property) { return shared->contains(property.first); });
  }
  return *shared;
}

}  // namespace assay::results
