#include <assay/results/configurations.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <iterator>
#include <map>
#include <set>

#include <assay/results/environment.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/text.hpp>

namespace assay::results {

using model::Environment;
using model::get_property;
using model::Report;

namespace {

/// In the order in which they appear in a configuration's name.
constexpr std::array<const char*, 8> identity_properties{
    "kokkos.version",      "compiler.name",   "device.name",          "device.architecture",
    "compiler.build_type", "kokkos.backends", "kokkos.architectures", "kokkos.options"};

/// This many of them are in the name whenever they differ, and the rest only if it needs them.
constexpr std::size_t primary_property_count = 3;

std::string& get_configuration(model::LaunchStatistics& row) { return row.kernel.configuration; }
template <class Row>
std::string& get_configuration(Row& row) {
  return row.configuration;
}

/// Calls `visit` with the member pointer of each list whose rows belong to a configuration.
template <class Visitor>
void for_each_row_list(const Visitor& visit) {
  visit(&Report::cases), visit(&Report::kernels), visit(&Report::launches), visit(&Report::limits);
  visit(&Report::atomics), visit(&Report::timings), visit(&Report::requests), visit(&Report::nodes);
}

/// Splits a report whose nodes differ in identity. Rows with no node stay in `report`, which is
/// the first of the result.
std::vector<Report> split_by_node_identity(Report report) {
  std::vector<Report> parts(1);
  std::map<Environment, std::size_t> indices{{{}, 0}};
  std::map<std::string, std::size_t, std::less<>> node_indices;
  for (auto& node : std::exchange(report.nodes, {})) {
    const auto identity = get_identity(node.environment);
    const auto [found, is_new] = indices.try_emplace(identity, parts.size());
    if (is_new) {
      auto& environment = parts.emplace_back(Report{.environment = identity}).environment;
      for (const auto& property : report.environment) {
        if (!property.first.starts_with("trace.")) environment.insert(property);
      }
    }
    node_indices[node.name] = found->second;
    (found->second == 0 ? report : parts[found->second]).nodes.push_back(std::move(node));
  }
  for_each_row_list([&]<class Row>(std::vector<Row> Report::* list) {
    if constexpr (requires(Row row) { row.node; }) {
      for (auto& row : std::exchange(report.*list, {})) {
        std::map<std::size_t, std::vector<std::string_view>> nodes_by_part;
        for (const auto name : support::split_list(row.node)) {
          const auto found = node_indices.find(name);
          nodes_by_part[found == node_indices.end() ? 0 : found->second].push_back(name);
        }
        if (nodes_by_part.empty()) nodes_by_part[0];
        for (const auto& [index, names] : nodes_by_part)
          ((index == 0 ? report : parts[index]).*list).emplace_back(row).node =
              support::join(names, ",");
      }
    }
  });
  parts[0] = std::move(report);
  return parts;
}

std::string sanitize_name(std::string name) {
  constexpr std::size_t max_size = 160;
  for (auto& c : name) {
    const bool is_safe = std::isalnum(static_cast<unsigned char>(c)) != 0 ||
                         std::string_view(".,()+-").find(c) != std::string_view::npos;
    if (!is_safe) c = ' ';
  }
  return name.substr(0, max_size);
}

bool have_conflicting_identity(const Report& first, const Report& second) {
  return std::ranges::any_of(identity_properties, [&](const char* name) {
    const auto values =
        std::pair(get_property(first.environment, name), get_property(second.environment, name));
    return !values.first.empty() && !values.second.empty() && values.first != values.second;
  });
}

}  // namespace

bool is_identity_property(std::string_view name) {
  return std::ranges::count(identity_properties, name) > 0;
}

Environment get_identity(const Environment& environment) {
  Environment identity;
  for (const char* name : identity_properties) {
    if (const auto value = get_property(environment, name); !value.empty()) identity[name] = value;
  }
  return identity;
}

std::vector<Report> split_configurations(Report report) {
  std::vector<Report> parts;
  if (report.configurations.empty()) {
    const auto has_identity = [](const model::Node& node) {
      return !get_identity(node.environment).empty();
    };
    if (std::ranges::any_of(report.nodes, has_identity))
      return split_by_node_identity(std::move(report));
    parts.push_back(std::move(report));
    return parts;
  }
  std::map<std::string, std::size_t> indices;
  for (auto& configuration : report.configurations) {
    indices.emplace(configuration.name, parts.size());
    configuration.environment.insert(report.environment.begin(), report.environment.end());
    parts.push_back({configuration.complete, std::move(configuration.environment)});
  }
  if (!report.complete && std::ranges::all_of(parts, &Report::complete)) {
    for (auto& part : parts) part.complete = false;
  }
  for_each_row_list([&](auto list) {
    for (auto& row : report.*list) {
      const auto [found, is_unlisted] =
          indices.try_emplace(std::exchange(get_configuration(row), {}), parts.size());
      if (is_unlisted) parts.emplace_back();
      (parts[found->second].*list).push_back(std::move(row));
    }
  });
  return parts;
}

Report join_configurations(std::vector<Report> reports) {
  if (reports.size() == 1) return std::move(reports[0]);
  Report joined;
  const auto names = name_configurations(reports);
  for (std::size_t i = 0; i < reports.size(); ++i) {
    auto& part = reports[i];
    joined.complete &= part.complete;
    joined.configurations.push_back({names[i], part.complete, std::move(part.environment)});
    for_each_row_list([&](auto list) {
      for (auto& row : part.*list)
        get_configuration((joined.*list).emplace_back(std::move(row))) = names[i];
    });
  }
  const auto has_no_property = [](const model::Configuration& c) { return c.environment.empty(); };
  if (std::ranges::none_of(joined.configurations, has_no_property))
    joined.environment = extract_shared_properties(joined.configurations);
  return joined;
}

std::vector<std::vector<Report>> group_by_configuration(std::vector<Report> reports) {
  std::vector<Environment> identities;
  identities.reserve(reports.size());
  for (const auto& report : reports) identities.push_back(get_identity(report.environment));
  const std::set<Environment> distinct(identities.begin(), identities.end());
  std::vector<const Environment*> maximal;
  for (const auto& identity : distinct) {
    const auto extends = [&](const Environment& other) {
      return other.size() > identity.size() && std::ranges::includes(other, identity);
    };
    if (std::ranges::none_of(distinct, extends)) maximal.push_back(&identity);
  }
  // The keys sort by the properties in the order of a name, with an unknown identity last.
  std::map<std::pair<bool, std::vector<std::string_view>>, std::vector<Report>> groups;
  for (std::size_t i = 0; i < reports.size(); ++i) {
    const auto covers = [&](const Environment* other) {
      return std::ranges::includes(*other, identities[i]);
    };
    const auto& identity = std::ranges::count_if(maximal, covers) == 1
                               ? **std::ranges::find_if(maximal, covers)
                               : identities[i];
    std::vector<std::string_view> key;
    key.reserve(identity_properties.size());
    for (const char* name : identity_properties) key.push_back(get_property(identity, name));
    groups[{identity.empty(), key}].push_back(std::move(reports[i]));
  }
  std::vector<std::vector<Report>> result;
  result.reserve(groups.size());
  for (auto& [key, group] : groups) result.push_back(std::move(group));
  return result;
}

std::vector<std::string> name_configurations(const std::vector<Report>& reports) {
  std::vector<std::string> names(reports.size());
  const auto count_distinct = [](const std::vector<std::string>& texts) {
    return std::set(texts.begin(), texts.end()).size();
  };
  for (std::size_t property = 0; property < identity_properties.size(); ++property) {
    auto extended = names;
    std::set<std::string_view> values;
    for (std::size_t i = 0; i < reports.size(); ++i) {
      const auto value = get_property(reports[i].environment, identity_properties.at(property));
      if (value.empty()) continue;
      values.insert(value);
      support::append(extended[i], names[i].empty() ? "" : ", ", property == 0 ? "Kokkos " : "",
                      value);
    }
    if ((property < primary_property_count && values.size() > 1) ||
        count_distinct(extended) > count_distinct(names))
      names = std::move(extended);
  }
  std::set<std::string> used;
  for (auto& name : names) {
    const auto base = name.empty() ? "unknown configuration" : sanitize_name(name);
    name = base;
    for (int number = 2; !used.insert(name).second; ++number)
      name = support::concat(base, " (", number, ")");
  }
  return names;
}

std::vector<std::pair<const Report*, const Report*>> pair_configurations(
    const std::vector<Report>& before, const std::vector<Report>& after) {
  std::vector<std::pair<const Report*, const Report*>> pairs;
  std::vector<const Report*> unpaired;
  pairs.reserve(after.size());
  unpaired.reserve(before.size());
  for (const auto& report : after) pairs.emplace_back(nullptr, &report);
  for (const auto& report : before) unpaired.push_back(&report);
  const auto pair_if = [&](const auto& matches) {
    for (auto& pair : pairs) {
      if (pair.first != nullptr) continue;
      const auto found = std::ranges::find_if(
          unpaired, [&](const Report* candidate) { return matches(*candidate, *pair.second); });
      if (found == unpaired.end()) continue;
      pair.first = *found;
      unpaired.erase(found);
    }
  };
  pair_if([](const Report& first, const Report& second) {
    return get_identity(first.environment) == get_identity(second.environment);
  });
  pair_if([](const Report& first, const Report& second) {
    return !have_conflicting_identity(first, second);
  });
  if (unpaired.size() == 1 && before.size() == after.size())
    pair_if([](const Report&, const Report&) { return true; });
  for (const auto* report : unpaired) pairs.emplace_back(report, nullptr);
  return pairs;
}

}  // namespace assay::results
