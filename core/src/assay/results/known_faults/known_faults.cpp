#include <assay/results/known_faults/known_faults.hpp>

#include <algorithm>
#include <charconv>

#include <assay/support/error.hpp>
#include <assay/support/text.hpp>

namespace assay::results {
namespace {

bool matches_any_or_empty(const std::vector<std::string>& patterns, std::string_view text) {
  return patterns.empty() ||
         std::any_of(patterns.begin(), patterns.end(),
                     [&](const auto& pattern) { return support::matches_pattern(pattern, text); });
}

bool contains_name(const std::vector<std::string>& names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

std::string_view get_case_name(std::string_view case_id) {
  return case_id.substr(case_id.find('.') + 1);
}

}  // namespace

bool KnownFault::covers_point(std::string_view point) const {
  return matches_any_or_empty(points, point);
}

Version parse_version(std::string_view text, int default_component) {
  Version version{default_component, default_component, default_component};
  const char* next = text.data();
  const char* const end = next + text.size();
  for (auto& component : version) {
    const auto [parsed_end, error] = std::from_chars(next, end, component);
    if (error != std::errc() || component < 0) break;
    if (parsed_end == end) return version;
    if (*parsed_end != '.') break;
    next = parsed_end + 1;
  }
  throw Error("\"" + std::string(text) + "\" is not a version");
}

void check_cases_exist(const std::vector<KnownFault>& faults,
                       const std::vector<std::string>& case_ids) {
  const auto has_case_id = [&](auto predicate) {
    return std::any_of(case_ids.begin(), case_ids.end(), predicate);
  };
  for (const auto& fault : faults) {
    for (const auto& backend : fault.backends) {
      const bool is_backend_built =
          has_case_id([&](const auto& id) { return id.starts_with(backend + "."); });
      for (const auto& name : fault.cases) {
        const bool exists = is_backend_built
                                ? contains_name(case_ids, backend + "." + name)
                                : name.starts_with("native_") || has_case_id([&](const auto& id) {
                                    return get_case_name(id) == name;
                                  });
        if (!exists)
          throw Error(fault.origin + ": there is no case \"" + name + "\" for " + backend);
      }
    }
  }
}

std::vector<KnownFault> find_known_faults(const std::vector<KnownFault>& faults,
                                          std::string_view case_id, const Platform& platform) {
  const auto version = parse_version(platform.kokkos_version);
  const auto contains_version = [&](const VersionRange& range) {
    return range.first <= version && version <= range.last;
  };
  std::vector<KnownFault> found;
  std::copy_if(faults.begin(), faults.end(), std::back_inserter(found),
               [&](const KnownFault& fault) {
                 return contains_name(fault.backends, platform.backend) &&
                        contains_name(fault.cases, get_case_name(case_id)) &&
                        std::any_of(fault.kokkos.begin(), fault.kokkos.end(), contains_version) &&
                        matches_any_or_empty(fault.architectures, platform.architecture) &&
                        matches_any_or_empty(fault.compilers, platform.compiler);
               });
  return found;
}

}  // namespace assay::results
