// The main function of every program that assay_add_tests() builds.

#include <gmock/gmock.h>

#include <algorithm>
#include <iostream>

#include <assay/output/case_text.hpp>
#include <assay/output/sections.hpp>
#include <assay/results/case_status.hpp>
#include <assay/runner/bisect.hpp>
#include <assay/runner/catalog.hpp>
#include <assay/runner/devices.hpp>
#include <assay/runner/program.hpp>
#include <assay/runner/results_directory.hpp>
#include <assay/runner/selection.hpp>
#include <assay/runner/session/kokkos_session.hpp>
#include <assay/runner/settings.hpp>
#include <assay/runner/supervisor.hpp>
#include <assay/support/error.hpp>
#include <assay/support/exit_status.hpp>
#include <assay/support/text.hpp>

namespace assay::runner {

using model::Report;
using model::Status;
using support::exit_check_failed;
using support::exit_success;

namespace {

using Arguments = std::vector<std::string>;

constexpr int exit_skipped = 77;  // CTest's SKIP_RETURN_CODE

std::optional<ResultsDirectory> get_results_directory() {
  if (get_settings().results_directory.empty()) return std::nullopt;
  return ResultsDirectory(get_settings().results_directory);
}

Report make_failure_report(const Case& test, Status status, const std::string& message,
                           const std::string& rerun) {
  return {.cases = {{.id = test.id,
                     .status = status,
                     .backend = test.backend,
                     .topic = test.topic,
                     .rerun = rerun,
                     .findings = {{.status = status, .message = message}}}}};
}

int run_list_step(const std::vector<Case>& cases, const Arguments& arguments) {
  const int device_count = count_allocatable_devices(arguments);
  std::cout << "timeout " << get_settings().timeout_seconds << "\n";
  if (device_count > 1)
    std::cout << "spread " << get_default_backend() << " " << device_count << "\n";
  for (const auto& test : cases) {
    if (is_selected(test))
      std::cout << "case " << test.id << " " << support::join(get_labels(test), " ") << "\n";
  }
  return exit_success;
}

int run_start_step(const ResultsDirectory& directory, const Arguments& arguments) {
  directory.start_run({});  // remains if the device is unusable
  directory.start_run(probe_environment(arguments));
  return exit_success;
}

Report run_and_store(const Case& test, const Arguments& arguments,
                     const ResultsDirectory& directory) {
  const auto rerun = format_rerun_command(arguments, test.id);
  // Remains if this process is killed.
  directory.store_case(
      make_failure_report(test, Status::timeout, "killed before it finished", rerun));
  try {
    auto report = supervise_case(test, arguments);
    directory.store_finished_case(report);
    return report;
  } catch (const NoDeviceError& error) {
    directory.store_finished_case(make_failure_report(test, Status::fail, error.message, rerun));
    throw;
  }
}

int run_cases(const std::vector<Case>& cases, const Arguments& arguments) {
  const auto directory = get_results_directory();
  Report run{.environment = {{"run.strict", get_settings().strict ? "yes" : "no"},
                             {"run.points", get_settings().point_filter}}};
  for (const auto& test : cases) {
    if (!test.selected) continue;
    const auto report =
        directory ? run_and_store(test, arguments, *directory) : supervise_case(test, arguments);
    std::cout << output::format_case(report.cases.front()) << std::flush;
    run.cases.push_back(report.cases.front());
  }
  if (get_settings().step == "bisect") return get_bisect_status(run.cases);
  if (run.cases.empty()) std::cerr << "assay: no case matches the filter, so nothing ran\n";
  if (run.cases.size() > 1) run.requests = {make_run_request(cases, run.cases)};
  const auto verdict = results::assess_report(run);
  if (run.cases.size() > 1) std::cout << "\n" << output::format_summary({verdict});
  // A single case is one CTest test, which may be skipped: the final step evaluates the whole run.
  if (run.cases.size() == 1 && !verdict.fails(run.cases[0]) &&
      (run.cases[0].status == Status::skip || !results::has_run(run.cases[0])))
    return exit_skipped;
  return verdict.passes() ? exit_success : exit_check_failed;
}

int report_no_device(const NoDeviceError& error) {
  std::cerr << "assay: " << support::escape_control_characters(error.message) << "\n";
  if (const auto directory = get_results_directory()) {
    const Case device{get_default_backend() + ".device", get_default_backend(), "device"};
    directory->store_finished_case(make_failure_report(device, Status::fail, error.message, ""));
  }
  return get_settings().step == "bisect" ? exit_untestable : exit_check_failed;
}

void check_options(const Arguments& arguments) {
  // GoogleTest sees only part of a case, so its own output could show a crashed case as passed.
  if (!GTEST_FLAG_GET(output).empty())
    throw Error("--gtest_output is not supported; run ctest, which writes junit.xml");
  if (GTEST_FLAG_GET(repeat) != 1)
    throw Error("--gtest_repeat is not supported; use ctest --repeat until-fail:N");
  for (const auto& argument : arguments) {
    if (&argument != arguments.data() && !argument.starts_with("--kokkos-")) {
      throw Error("unknown option " + argument + "; the options are GoogleTest's and Kokkos's");
    }
  }
}

void check_known_faults(const std::vector<Case>& cases) {
  if (!get_build_property("run.part").empty())
    return;  // entries may name the cases that are not built
  std::vector<std::string> ids;
  ids.reserve(cases.size());
  for (const auto& test : cases) ids.push_back(test.id);
  results::check_cases_exist(get_settings().known_faults, ids);
}

int run_program(const Arguments& arguments) try {
  check_options(arguments);
  use_allocated_device();
  const auto cases = list_cases();
  check_known_faults(cases);
  validate_selection(cases);

  const auto& step = get_settings().step;
  if (step.empty() || step == "bisect") return run_cases(cases, arguments);
  if (step == "list") return run_list_step(cases, arguments);
  const auto directory = get_results_directory();
  if (!directory) throw Error("ASSAY_STEP=" + step + " needs ASSAY_RESULTS");
  if (step == "start") return run_start_step(*directory, arguments);
  return directory->finish_run(cases) ? exit_success : exit_check_failed;
} catch (const NoDeviceError& error) {
  return report_no_device(error);
}

}  // namespace
}  // namespace assay::runner

int main(int argc, char** argv) try {
  const bool is_help_requested = std::any_of(argv + 1, argv + argc, [](std::string_view argument) {
    return argument == "--help" || argument == "-h";
  });
  ::testing::InitGoogleMock(&argc, argv);
  if (is_help_requested || GTEST_FLAG_GET(list_tests)) return RUN_ALL_TESTS();
  return assay::runner::run_program({argv, argv + argc});
} catch (const std::exception& error) {
  std::cerr << "assay: " << assay::support::escape_control_characters(error.what()) << "\n";
  return assay::support::exit_usage_error;
}
