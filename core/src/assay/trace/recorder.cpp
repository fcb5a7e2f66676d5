#include <assay/trace/recorder.hpp>

#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <thread>

#include <assay/model/trace_properties.hpp>
#include <assay/support/build_settings.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/environment.hpp>
#include <assay/support/error.hpp>
#include <assay/support/text.hpp>
#include <assay/trace/build_id.hpp>
#include <assay/trace/describe.hpp>
#include <assay/trace/origin.hpp>
#include <assay/trace/signals.hpp>
#include <assay/trace/untraced.hpp>

namespace assay::trace {

using model::Environment;
using support::concat;
using support::get_environment_variable;

namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_property_bytes = 400;

void log_message(std::string_view message) {
  const FileSizeSignalGuard guard;
  std::fprintf(stderr, "assay: %s\n", support::escape_control_characters(message).c_str());
}

/// Returns a report path in `directory` that does not exist; process ids repeat, especially in
/// containers.
std::string find_unused_path(const fs::path& directory) {
  std::error_code ignored;
  const auto stem = (directory / concat("assay-trace.", get_host_name(), ".", getpid())).string();
  auto path = stem + ".json";
  for (int copy = 2; fs::exists(fs::symlink_status(path, ignored)); ++copy)
    path = concat(stem, "-", copy, ".json");
  return path;
}

/// Whether `path` is the placeholder of the run, or the report of one of its processes.
bool is_unmerged_report_of_run(const std::string& path, const std::string& run_id) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return false;
  std::string head(4096, '\0');
  std::ifstream(path).read(head.data(), std::ssize(head));
  return head.find(concat("\"run\": \"", run_id, "\"")) != head.npos;
}

/// Links `output` to the report at `path`, so that a result remains if `assay trace` is killed.
void link_as_output(const std::string& path, const std::string& output, const std::string& run_id) {
  if (!is_unmerged_report_of_run(output, run_id)) return;
  const auto temporary = path + ".link";
  if (link(path.c_str(), temporary.c_str()) != 0 && symlink(path.c_str(), temporary.c_str()) != 0)
    return;
  if (std::rename(temporary.c_str(), output.c_str()) != 0) unlink(temporary.c_str());
}

/// The origin properties of the process that loaded the library. A forked child inherits them.
const Environment& get_root_process() {
  static const auto* const root = [] {
    auto* const origin = new Environment(describe_origin());  // needed while the process exits
    const auto run_id = get_environment_variable(run_variable).substr(0, max_property_bytes);
    (*origin)[trace_properties::run] = run_id.empty() ? origin->at(trace_properties::id) : run_id;
    return origin;
  }();
  return *root;
}

Environment describe_process() {
  auto properties = get_root_process();
  if (properties.at(trace_properties::pid) != concat(getpid())) {
    properties[trace_properties::forked] = "1";
    properties[trace_properties::id] = make_random_id();
    properties[trace_properties::pid] = concat(getpid());
  }
  properties.insert({{"assay.version", ASSAY_VERSION},
                     {"host.name", get_host_name()},
                     {trace_properties::program,
                      std::string(program_invocation_short_name).substr(0, max_property_bytes)},
                     {trace_properties::processes, "1"},
                     {trace_properties::finished, "0"},
                     {trace_properties::exit_status, trace_properties::unknown_status}});
  if (const auto id = get_build_id(); !id.empty()) properties[trace_properties::build_id] = id;
  return properties;
}

}  // namespace

Recorder::Recorder()
    : m_output(get_environment_variable(merged_variable)),
      m_head{.complete = false, .environment = describe_process()} {
  const auto& run_id = m_head.environment.at(trace_properties::run);
  const auto directory = get_environment_variable(directory_variable);
  std::error_code ignored;
  if (is_standalone() && !directory.empty()) fs::create_directories(directory, ignored);
  m_path = find_unused_path(directory);
  try {
    if (!is_standalone() && directory != get_parts_directory(m_output, run_id)) {
      throw Error(concat(directory_variable, " is \"", directory, "\", but `assay trace` reads ",
                         get_parts_directory(m_output, run_id)));
    }
    m_report = std::make_unique<LiveReport>(m_path, m_head);
    if (!is_standalone()) link_as_output(m_path, m_output, run_id);
  } catch (const Error& error) {
    report_write_error(error.what());
  }
}

LiveReport::Counters* Recorder::count_event(Event event, const Module* module, bool timed) {
  const auto launch = event.launch;
  std::unique_lock lock(m_mutex);
  auto* row = m_rows.find(event);
  if (row == nullptr && m_report && m_can_add_rows) {
    // The runtime may wait for a thread that waits for the lock.
    lock.unlock();
    const auto described = describe_event(event, module);
    lock.lock();
    row = m_rows.find(event);
    if (row == nullptr) row = add_row(event, described);
  }
  if (row == nullptr) return nullptr;
  row->add_launch();
  if (timed) m_times.add_launch(launch, row);
  return row;
}

LiveReport::Counters* Recorder::add_row(const Event& event,
                                        const model::LaunchStatistics& row) try {
  if (is_standalone() && row.failed()) log_message(model::format_launch_failure(row));
  if (m_rows.has_overflowed()) {
    record_problem(concat("more than ", RowIndex::max_rows,
                          " distinct labels, regions, kernels and shapes; the rest share one row"));
  }
  return m_can_add_rows ? m_rows.add(event, m_report->add_row(row)) : nullptr;
} catch (const Error& error) {
  m_can_add_rows = false;
  record_problem(error.what());
  return nullptr;
}

void Recorder::add_host_time(LiveReport::Counters& row, std::uint64_t nanoseconds) {
  const std::lock_guard lock(m_mutex);
  row.add_time(nanoseconds);
}

void Recorder::add_device_time(const capture::RawLaunch& launch, std::uint64_t nanoseconds) {
  const std::lock_guard lock(m_mutex);
  m_times.add_time(launch, nanoseconds);
}

void Recorder::set_property(const std::string& name, std::string_view value) {
  const std::lock_guard lock(m_mutex);
  m_head.environment[name] = value.substr(0, max_property_bytes);
  write_head();
}

void Recorder::report_problem(std::string_view problem) {
  const std::lock_guard lock(m_mutex);
  record_problem(problem);
}

void Recorder::finish() {
  const std::lock_guard lock(m_mutex);
  m_head.environment[trace_properties::finished] = "1";
  // Under `assay trace` this may be one process of several, so only the merged report is complete.
  m_head.complete = is_standalone() && !m_head.environment.contains(trace_properties::problem);
  write_final_head();
  if (is_standalone() && m_report)
    log_message(
        concat("see the launches with: assay report ", support::quote_shell_argument(m_path)));
}

void Recorder::set_exit_status(int status) {
  // A signal handler may call exit while its thread holds the lock.
  std::unique_lock lock(m_mutex, std::defer_lock);
  for (int attempt = 0; !lock.try_lock(); ++attempt) {
    if (attempt == 1000) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  m_head.environment[trace_properties::exit_status] = concat(status & 0xff);
  write_final_head();
}

void Recorder::write_final_head() {
  m_head.environment[trace_properties::end_time] = get_timestamp();
  try {
    if (m_report) m_report->require_intact_mapping();
  } catch (const Error& error) {
    record_problem(error.what());
  }
  write_head();
}

void Recorder::write_head() try {
  if (m_report && m_is_writable) m_report->set_head(m_head);
} catch (const Error& error) {
  m_is_writable = m_can_add_rows = false;
  report_write_error(error.what());
}

void Recorder::report_write_error(const std::string& reason) const {
  log_message(format_untraced_problem(reason));
  if (!is_standalone())
    notify_untraced(m_output, m_head.environment.at(trace_properties::run), reason);
}

void Recorder::record_problem(std::string_view problem) {
  const auto text = problem.substr(0, max_property_bytes);
  if (!m_head.environment.emplace(trace_properties::problem, text).second) return;
  m_head.complete = false;
  write_head();
  log_message(problem);
}

}  // namespace assay::trace
