#include <assay/runner/selection.hpp>

#include <algorithm>
#include <cctype>
#include <set>

#include <assay/runner/program.hpp>
#include <assay/runner/settings.hpp>
#include <assay/serialization/report_json.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/error.hpp>
#include <assay/support/file.hpp>
#include <assay/support/text.hpp>

namespace assay::runner {

using support::matches_pattern;

namespace {

bool has_selected_name(const Case& test) {
  return get_settings().case_name.empty() || test.id.ends_with("." + get_settings().case_name);
}

bool is_disabled(const Case& test) {
  return test.id.starts_with("DISABLED_") || matches_pattern("*.DISABLED_*", test.id) ||
         matches_pattern("*/DISABLED_*", test.id);
}

}  // namespace

std::vector<std::string> get_labels(const Case& test) {
  std::vector labels{test.topic};
  if (matches_pattern("*managed*", test.id)) labels.emplace_back("managed");
  if (!test.backend.empty()) labels.push_back(test.backend);
  return labels;
}

void validate_selection(const std::vector<Case>& cases) {
  std::set<std::string> labels{"managed"};
  for (const auto& test : cases) {
    for (auto& label : get_labels(test)) labels.insert(std::move(label));
  }
  for (const auto& label : get_settings().skipped_labels) {
    if (!labels.contains(label))
      throw Error(support::concat("--skip: no case has the label \"", label, "\"; the labels are ",
                                  support::join(labels)));
  }
  if (!get_settings().case_name.empty() && std::ranges::none_of(cases, has_selected_name))
    throw Error(
        support::concat("--case: this build has no case named \"", get_settings().case_name, "\""));
}

bool is_selected(const Case& test) {
  const auto& backends = get_settings().backends;
  const auto is_skipped_label = [](const std::string& label) {
    return std::ranges::count(get_settings().skipped_labels, label) > 0;
  };
  return (backends.empty() || std::ranges::count(backends, test.backend) > 0) &&
         has_selected_name(test) && std::ranges::none_of(get_labels(test), is_skipped_label);
}

model::RunRequest make_run_request(const std::vector<Case>& cases,
                                   const std::vector<model::CaseResult>& results) {
  const auto& list_path = get_settings().requested_cases_path;
  const auto list =
      list_path.empty() ? "" : support::read_file(list_path, serialization::max_report_bytes);
  const auto listed = support::split_list(list, "\n");
  std::set<std::string_view> requested(listed.begin(), listed.end());
  for (const auto& result : results) requested.insert(result.id);

  model::RunRequest request{.backends = get_settings().backends};
  std::set<std::string_view> built_backends;
  for (const auto& test : cases) {
    built_backends.insert(test.backend);
    if (!is_disabled(test))
      (requested.contains(test.id) ? request.cases : request.omitted_cases).push_back(test.id);
  }
  for (const auto upper_case : support::split_list(get_build_property("kokkos.backends"), " ")) {
    std::string backend;
    for (const unsigned char c : upper_case) backend += static_cast<char>(std::tolower(c));
    if (!built_backends.contains(backend)) request.omitted_backends.push_back(backend);
  }
  std::ranges::sort(request.cases);
  std::ranges::sort(request.omitted_cases);
  return request;
}

}  // namespace assay::runner
