#include <assay/results/environment.hpp>

#include <assay/support/text.hpp>

namespace assay::results {

using model::Environment;

namespace {

constexpr std::string_view value_separator = " | ";

}  // namespace

bool is_strict(const Environment& environment) {
  const auto value = model::get_property(environment, "run.strict");
  return value == "yes" || value == "true";
}

void merge_properties(Environment& destination, const Environment& source) {
  const bool strict = is_strict(destination) || is_strict(source);
  for (const auto& [name, value] : source) {
    auto& merged = destination.try_emplace(name, value).first->second;
    if (merged == value || name.starts_with("trace.")) continue;  // see merge_traces
    merged = support::sort_list(merged + std::string(value_separator) + value, value_separator);
  }
  if (strict) destination["run.strict"] = "yes";
}

std::vector<std::string_view> get_property_values(const Environment& environment,
                                                  const std::string& name) {
  return support::split_list(model::get_property(environment, name), value_separator);
}

}  // namespace assay::results
