#include <assay/runner/worker.hpp>

#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <filesystem>

#include <assay/runner/events.hpp>
#include <assay/runner/program.hpp>
#include <assay/runner/session/kokkos_session.hpp>
#include <assay/runner/settings.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/text.hpp>

namespace assay::runner {

using results::KnownFault;
using support::concat;

namespace {

std::vector<KnownFault> case_faults;
int points_to_skip = 0;
bool is_inside_point = false;
std::atomic<bool> point_failed = false;

/// Sends GoogleTest's failures and skips to the supervisor.
class ResultListener : public ::testing::EmptyTestEventListener {
  void OnTestPartResult(const ::testing::TestPartResult& result) override {
    std::string message = result.message();
    while (message.ends_with('\n')) message.pop_back();
    if (result.skipped()) send_event(Event::skip, message);
    if (!result.failed()) return;
    point_failed = true;
    if (message.starts_with("Failed\n")) message.erase(0, message.find('\n') + 1);
    if (result.file_name() != nullptr) {
      const auto file = std::filesystem::path(result.file_name()).filename().string();
      message = concat(file, ":", result.line_number(), ": ", message);
    }
    send_event(Event::failure, message);
  }
};

/// Returns true, and sends Event::known_hang, if the point is a known hang and ASSAY_HANGS is
/// not 1.
bool skip_known_hang(const std::string& point_name) {
  const auto is_hang = [&](const KnownFault& fault) {
    return fault.hang && fault.covers_point(point_name);
  };
  if (get_settings().run_hangs || std::ranges::none_of(case_faults, is_hang)) return false;
  send_event(Event::known_hang);
  return true;
}

void run_point_body(Action body) {
  try {
    body();
  } catch (const std::exception& error) {
    send_event(Event::failure, concat("uncaught exception: ", error.what()));
  }
  if (check_device_error()) return;
  send_event(Event::device_lost);
  _exit(EXIT_SUCCESS);
}

}  // namespace

void run_point(const std::string& name, const model::AtomicCell* cell, Action body) {
  if (is_inside_point)
    return send_event(Event::failure, concat("point \"", name, "\" is nested in another point"));
  const auto& filter = get_settings().point_filter;
  if (!filter.empty() && !support::matches_pattern(filter, name)) return;
  if (points_to_skip-- > 0) return;
  is_inside_point = true;
  point_failed = false;
  send_event(Event::point_started, name);
  // Sent before the body runs, so that a crash or a known hang also counts towards the cell.
  if (cell != nullptr) send_event(Event::atomic_cell, model::Report{.atomics = {*cell}});
  if (!skip_known_hang(name)) run_point_body(body);
  send_event(Event::point_finished);
  is_inside_point = false;
}

bool has_point_failed() { return point_failed; }

bool check_device_error() {
  const auto error = take_device_error();
  if (error.empty()) return true;
  send_event(Event::failure, "Kokkos reported no error, but the vendor's runtime reports " + error);
  return take_device_error().empty();
}

std::vector<KnownFault> find_case_known_faults(const Case& test,
                                               const model::Environment& environment) {
  const auto* const architecture_key =
      test.backend == get_default_backend() ? "device.architecture" : "host.architecture";
  return results::find_known_faults(
      get_settings().known_faults, test.id,
      {test.backend, environment.at("kokkos.version"), environment.at(architecture_key),
       environment.at("compiler.name")});
}

void run_worker(const Case& test, int first_point_index,
                const std::vector<std::string>& arguments) {
  // Creating its eight hardware queues takes most of the start-up time of a CUDA process.
  if (std::ranges::count(program().single_stream_topics, test.topic) > 0)
    setenv("CUDA_DEVICE_MAX_CONNECTIONS", "1", /*overwrite=*/0);
  const auto environment = start_kokkos(arguments);
  send_event(Event::ready, model::Report{.environment = environment});
  case_faults = find_case_known_faults(test, environment);
  points_to_skip = first_point_index;

  auto& listeners = ::testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_result_printer());
  listeners.Append(new ResultListener);
  GTEST_FLAG_SET(filter, test.id);
  if (!skip_known_hang("")) {
    [[maybe_unused]] const int status = RUN_ALL_TESTS();  // the events carry the result
    if (::testing::UnitTest::GetInstance()->test_to_run_count() != 1)
      send_event(Event::failure, "GoogleTest did not run the case; sharding is not supported");
  }
  if (check_device_error()) stop_kokkos();
  send_event(Event::done);
}

}  // namespace assay::runner
