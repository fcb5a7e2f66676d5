#include <assay/runner/results_directory.hpp>

#include <unistd.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <iostream>
#include <set>
#include <tuple>
#include <utility>

#include <assay/output/device_sheet_text.hpp>
#include <assay/output/junit.hpp>
#include <assay/results/environment.hpp>
#include <assay/results/merge.hpp>
#include <assay/runner/incomplete_report.hpp>
#include <assay/runner/program.hpp>
#include <assay/runner/selection.hpp>
#include <assay/runner/settings.hpp>
#include <assay/serialization/report_json.hpp>
#include <assay/support/error.hpp>
#include <assay/support/file.hpp>
#include <assay/support/text.hpp>

namespace assay::runner {

using model::Environment;
using model::Report;
using serialization::to_json;
using support::replace_file;

namespace {

namespace fs = std::filesystem;

void add_run_properties(Environment& environment) {
  for (const auto& [name, value] : program().build_properties)
    environment[std::string(name)] = value;
  std::array<char, 256> buffer{};
  gethostname(buffer.data(), buffer.size() - 1);
  environment["host.name"] = buffer.data();
  if (!get_settings().node.empty()) environment["host.node"] = get_settings().node;
  const auto now = std::time(nullptr);
  std::strftime(buffer.data(), buffer.size(), "%FT%TZ", std::gmtime(&now));
  environment["run.started"] = buffer.data();
  environment["run.tier"] = get_settings().full_tier ? "full" : "default";
  environment["run.strict"] = get_settings().strict ? "yes" : "no";
  if (!get_settings().point_filter.empty()) environment["run.points"] = get_settings().point_filter;
  if (!get_settings().run_id.empty()) environment["run.id"] = get_settings().run_id;
}

/// Merges the reports in `directory`. If cases ran on different GPU models, the environment lists
/// all.
Report merge_case_files(Environment environment, const fs::path& directory) {
  std::vector<Report> parts{{.environment = std::move(environment)}};
  for (const auto& file : std::set<fs::path>(fs::directory_iterator(directory), {})) {
    if (file.extension() != ".json") continue;
    auto& part = parts.emplace_back(serialization::read_report(file));
    part.complete = true;
    std::erase_if(part.environment, [](const auto& property) {
      return property.first != "device.name" && property.first != "device.architecture" &&
             property.first != "device.warning";
    });
    results::merge_properties(parts[0].environment, std::exchange(part.environment, {}));
  }
  auto report = results::merge_reports(std::move(parts));
  results::deduplicate_rows(report);
  std::ranges::sort(report.cases, {}, &model::CaseResult::id);
  std::ranges::sort(report.kernels, {}, [](const Kernel& kernel) {
    return std::tie(kernel.name, kernel.symbol, kernel.target, kernel.preferred_block_size);
  });
  return report;
}

}  // namespace

void ResultsDirectory::require_ownership() const {
  const auto lock = m_path / ".assay-lock";
  if ((fs::exists(lock) ? support::read_file(lock, 4096) : "") == get_settings().run_token) return;
  throw Error(m_path.string() + ": this results directory belongs to another run");
}

void ResultsDirectory::start_run(Environment environment) const {
  require_ownership();
  fs::create_directories(m_path / "cases");
  add_run_properties(environment);
  replace_file(m_path / "report.json",
               to_json(Report{.complete = false, .environment = environment}));
}

void ResultsDirectory::store_case(Report report) const {
  require_ownership();
  auto name = report.cases.front().id;
  std::ranges::replace(name, '/', '-');
  fs::create_directories(m_path / "cases");
  report.complete = false;  // so that it is not mistaken for the report of a run
  replace_file(m_path / "cases" / (name + ".json"), to_json(report));
}

void ResultsDirectory::store_finished_case(const Report& report) const {
  store_case(report);
  add_to_incomplete_report(m_path / "report.json", report.cases.front());
}

bool ResultsDirectory::finish_run(const std::vector<Case>& cases) const {
  require_ownership();
  const auto path = m_path / "report.json";
  auto report = merge_case_files(serialization::read_report(path).environment, m_path / "cases");
  report.requests = {make_run_request(cases, report.cases)};
  replace_file(path, to_json(report));

  const auto verdict = results::assess_report(report);
  replace_file(m_path / "junit.xml", output::format_junit({verdict}));
  if (const auto sheet = output::format_device_sheet(report); !sheet.empty())
    replace_file(m_path / "device-sheet.txt", sheet);
  const auto summary = output::format_summary({verdict}) +
                       "Report: " + support::escape_control_characters(path.string()) + "\n";
  replace_file(m_path / "summary.txt", summary);
  std::cout << summary;
  return verdict.passes();
}

}  // namespace assay::runner
