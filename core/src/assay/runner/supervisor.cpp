#include <assay/runner/supervisor.hpp>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <iostream>
#include <optional>

#include <assay/results/known_faults/architecture.hpp>
#include <assay/results/known_faults/case_evaluation.hpp>
#include <assay/runner/events.hpp>
#include <assay/runner/session/kokkos_session.hpp>
#include <assay/runner/settings.hpp>
#include <assay/runner/worker.hpp>
#include <assay/serialization/report_json.hpp>
#include <assay/support/concat.hpp>

namespace assay::runner {

using model::Environment;
using model::Report;
using model::Status;
using results::Outcome;
using serialization::parse_report;
using support::concat;
using support::ProcessResult;

namespace {

/// Returns the last bytes of `output` before Kokkos's backtrace.
std::string get_output_tail(std::string_view output) {
  constexpr std::size_t max_bytes = 2000;
  output = output.substr(0, output.find("Backtrace"));
  while (output.ends_with('\n')) output.remove_suffix(1);
  return std::string(output.substr(output.size() - std::min(max_bytes, output.size())));
}

std::string describe_termination(const ProcessResult& process) {
  if (process.timed_out)
    return concat("timed out after ", get_settings().timeout_seconds, " s (see ASSAY_TIMEOUT)");
  if (process.status.get_signal() != 0) return process.status.describe();
  return concat("the process exited early with status ", process.status.get_exit_status());
}

struct ProbeResult {
  ProcessResult process;
  Environment environment;
};

Environment parse_environment(const std::string& payload) {
  auto environment = parse_report(payload, "a case").environment;
  results::add_architecture_warning(environment);
  return environment;
}

/// Runs `body`, which sends Event::ready, in a child process.
ProbeResult run_probe(Action body) {
  ProbeResult result;
  result.process = run_with_events(body, [&](Event, const std::string& payload) {
    result.environment = parse_environment(payload);
  });
  return result;
}

NoDeviceError make_no_device_error(const ProcessResult& process) {
  auto reason = get_output_tail(process.output);
  std::ranges::replace(reason, '\n', ' ');
  auto message = "the " + get_default_backend() + " backend has no usable device: " +
                 (reason.empty() ? describe_termination(process) : reason);
  if (process.timed_out) return {message};  // a second query would hang as well
  // Kokkos aborts on a device that cannot run its kernels, and may name neither architecture.
  const auto properties = run_probe([] {
                            send_event(Event::ready, Report{.environment = query_architectures()});
                          }).environment;
  if (const auto found = properties.find("device.warning"); found != properties.end())
    message += " (" + found->second + ")";
  return {message};
}

void record_failure(Outcome& outcome, Status status, const std::string& message) {
  constexpr std::size_t max_bytes = 8000;
  if (!model::is_failure(outcome.status)) outcome.message.clear();
  outcome.status = status;
  if (outcome.message.size() > max_bytes) return;
  outcome.message += (outcome.message.empty() ? "" : "\n") + message;
}

/// Converts the events of a case's workers to outcomes.
class EventCollector {
 public:
  Report report;

  int get_point_count() const { return m_points.size(); }

  void on_event(Event event, const std::string& payload) {
    switch (event) {
      case Event::ready:
        report.environment = parse_environment(payload);
        m_worker.ready = true;
        break;
      case Event::point_started:
        m_points.push_back({payload});
        m_worker.inside_point = true;
        break;
      case Event::point_finished:
        m_worker.inside_point = false;
        break;
      case Event::attempt_started:
        m_worker.attempt_output_offset = std::stoul(payload);
        break;
      case Event::attempt_finished:
        m_worker.attempt_output_offset.reset();
        break;
      case Event::failure:
        record_failure(get_current_outcome(), Status::fail, payload);
        break;
      case Event::skip:
        record_skip(Status::skip, payload);
        break;
      case Event::not_built:
        record_skip(Status::not_built, payload);
        break;
      case Event::known_hang:
        record_skip(Status::skip, "known to hang, so not run; ASSAY_HANGS=1 runs it");
        get_current_outcome().withheld = true;
        break;
      case Event::kernels:
        for (auto& kernel : parse_report(payload, "a case").kernels)
          report.kernels.push_back(kernel);
        break;
      case Event::limit:
        record_limit(parse_report(payload, "a case").limits.at(0));
        break;
      case Event::atomic_cell:
        get_current_outcome().cell = parse_report(payload, "a case").atomics.at(0);
        break;
      case Event::device_lost:
      case Event::done:
        m_worker.finished = true;
        break;
    }
  }

  /// Handles the exit of a worker. Returns whether a new worker must run the remaining points.
  bool on_exit(const ProcessResult& process) {
    if (!m_worker.ready && report.environment.empty()) throw make_no_device_error(process);
    const std::string_view output = process.output;
    const bool refused =
        m_worker.attempt_output_offset && process.status.get_signal() == SIGABRT &&
        results::is_rejection_message(output.substr(*m_worker.attempt_output_offset));
    if (!refused && !(m_worker.finished && process.succeeded())) {
      const auto output_tail = get_output_tail(output);
      record_failure(
          get_current_outcome(), process.timed_out ? Status::timeout : Status::crash,
          describe_termination(process) + (output_tail.empty() ? "" : "\n" + output_tail));
    }
    if (refused && !m_worker.inside_point) {
      record_failure(get_current_outcome(), Status::fail,
                     "attempt() was refused outside any point");
    }
    // One hang may be followed by many, and each would cost the whole timeout.
    const bool needs_worker =
        m_worker.inside_point && (!process.timed_out || get_settings().run_hangs);
    m_worker = {};
    return needs_worker;
  }

  std::vector<Outcome> get_outcomes() const {
    auto outcomes = m_points;
    const bool is_the_only_point = m_points.empty() && get_settings().point_filter.empty();
    if (m_case_outcome.status != Status::pass || is_the_only_point)
      outcomes.push_back(m_case_outcome);
    return outcomes;
  }

 private:
  struct WorkerState {
    bool ready = false;
    bool inside_point = false;
    bool finished = false;
    std::optional<std::size_t> attempt_output_offset;
  };

  Outcome& get_current_outcome() {
    return m_worker.inside_point ? m_points.back() : m_case_outcome;
  }

  void record_skip(Status status, const std::string& reason) {
    if (model::is_failure(get_current_outcome().status)) return;
    get_current_outcome().status = status;
    get_current_outcome().message = reason;
  }

  // The worker sends each row twice: before and after its launch.
  void record_limit(model::Limit limit) {
    const bool launched = std::erase_if(report.limits, [&](const model::Limit& earlier) {
                            return earlier.name == limit.name;
                          }) > 0;
    if (get_current_outcome().status != Status::pass) {
      limit.achieved.reset();
    } else if (launched && limit.overstated()) {
      record_failure(get_current_outcome(), Status::fail,
                     concat("Kokkos states ", *limit.kokkos, ", but a launch achieved ",
                            limit.achieved ? concat(*limit.achieved) : "nothing"));
    }
    report.limits.push_back(std::move(limit));
  }

  std::vector<Outcome> m_points;
  Outcome m_case_outcome;
  WorkerState m_worker;
};

}  // namespace

Environment probe_environment(const std::vector<std::string>& arguments) {
  const auto [process, environment] = run_probe([&] {
    send_event(Event::ready, Report{.environment = start_kokkos(arguments)});
    stop_kokkos();
  });
  if (!process.succeeded() || environment.empty()) throw make_no_device_error(process);
  return environment;
}

Report supervise_case(const Case& test, const std::vector<std::string>& arguments) {
  const auto start = std::chrono::steady_clock::now();
  EventCollector collector;
  for (bool needs_worker = true; needs_worker;) {
    const int first_point_index = collector.get_point_count();
    const auto process = run_with_events(
        [&] { run_worker(test, first_point_index, arguments); },
        [&](Event event, const std::string& payload) { collector.on_event(event, payload); });
    needs_worker = collector.on_exit(process);
    std::cout << process.output;
  }
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  auto report = collector.report;
  auto& result = report.cases.emplace_back(
      model::CaseResult{.id = test.id,
                        .backend = test.backend,
                        .topic = test.topic,
                        .seconds = elapsed.count(),
                        .rerun = format_rerun_command(arguments, test.id)});
  const auto outcomes = collector.get_outcomes();
  const auto faults = find_case_known_faults(test, report.environment);
  results::evaluate_case(result, outcomes, faults);
  report.atomics = results::build_atomics_table(test.backend, outcomes, faults);
  for (auto& limit : report.limits) limit.backend = test.backend;
  return report;
}

}  // namespace assay::runner
