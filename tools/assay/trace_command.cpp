#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <span>

#include <assay/serialization/report_json.hpp>
#include <assay/support/exit_status.hpp>

#include <assay/output/views/launch_view.hpp>
#include <assay/results/launches.hpp>
#include <assay/results/trace_records.hpp>
#include <assay/support/build_settings.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/environment.hpp>
#include <assay/support/file.hpp>
#include <assay/support/parallel.hpp>
#include <assay/support/process.hpp>
#include <assay/trace/origin.hpp>
#include <assay/trace/untraced.hpp>
#include "command.hpp"
#include "trace_output.hpp"
#include "traces.hpp"

namespace assay::cli {

using model::Report;
using support::concat;

namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_summary_rows = 20;

fs::path find_trace_library() {
  const auto directory = fs::canonical("/proc/self/exe").parent_path();
  for (const auto* relative_path : {"../lib", "../" ASSAY_LIBRARY_DIRECTORY, "."}) {
    const auto library = directory / relative_path / "libassay-trace.so";
    if (fs::exists(library)) return fs::canonical(library);
  }
  throw Error(concat("libassay-trace.so is neither in ", directory.string(), " nor in ../lib"));
}

/// Each rank of `mpirun assay trace` gets a file of its own.
fs::path resolve_trace_path(fs::path path) {
  if (path == "-" || path.extension() == ".md" || path.extension() == ".csv" ||
      path.extension() == ".html")
    throw Error("a trace is a JSON file; `assay report` turns it into other formats");
  if (!path.has_filename()) throw Error(concat("-o \"", path.string(), "\" names no file"));
  if (const auto rank = trace::find_own_rank())
    path.replace_extension(concat("rank", rank->index, path.extension().string()));
  return fs::weakly_canonical(fs::absolute(path));
}

/// Makes a write beyond RLIMIT_FSIZE fail with EFBIG. Unlike SIG_IGN, the program does not inherit
/// a handler.
void handle_file_size_signal() {
  if (std::signal(SIGXFSZ, [](int) {}) == SIG_IGN) std::signal(SIGXFSZ, SIG_IGN);
}

/// The arguments themselves are not stored, as they may hold secrets.
std::string hash_arguments(std::span<const std::string> arguments) {
  std::string text;
  for (const auto& argument : arguments) support::append(text, argument, '\0');
  return concat(std::hash<std::string>()(text));
}

void print_trace_summary(const Report& report) {
  if (report.launches.empty()) return;
  output::write_table(
      output::make_launch_table(report, output::OutputFormat::table, max_summary_rows),
      output::OutputFormat::table, 1,
      [](std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); });
  const auto& launches = report.launches;
  for (const auto& row : std::span(launches).first(std::min(launches.size(), max_summary_rows))) {
    if (row.failed()) print_message(model::format_launch_failure(row));
  }
}

/// One execution of the traced program, from the placeholder to the merged trace.
class TraceSession {
 public:
  TraceSession(const fs::path& output, std::vector<std::string> arguments, bool time)
      : m_lock(output),
        m_output(output),
        m_arguments(std::move(arguments)),
        m_measures_time(time),
        m_record(trace::describe_origin()),
        m_run_id(m_record.at(trace_properties::id)),
        m_directory(trace::get_parts_directory(m_output, m_run_id)) {
    m_record.insert(
        {{trace_properties::run, m_run_id},
         {trace_properties::command, fs::path(m_arguments[0]).filename()},
         {trace_properties::arguments_hash, hash_arguments(std::span(m_arguments).subspan(1))},
         {trace_properties::processes, "0"},
         {trace_properties::finished, "0"},
         {trace_properties::generation, concat(find_previous_generation() + 1)}});
  }

  /// Returns the exit status of `assay trace`.
  int run() {
    write_placeholder();
    try {
      run_program();
    } catch (const std::exception& error) {
      add_problem(error.what());
    }
    m_record[trace_properties::end_time] = trace::get_timestamp();
    merge_part({.environment = m_record});
    resolve_unknown_spills(m_trace.launches, support::get_default_thread_count());
    results::combine_launches(m_trace.launches);
    const auto problems = results::find_run_problems(m_trace);
    m_trace.complete = problems.empty();
    const bool is_written = write_trace();

    print_trace_summary(m_trace);
    for (const auto& problem : problems) print_message("the trace cannot pass: " + problem);
    if (m_program_status != 0) return m_program_status;
    if (std::ranges::any_of(m_trace.launches, &model::LaunchStatistics::failed))
      return support::exit_check_failed;
    return is_written && problems.empty() ? support::exit_success : support::exit_usage_error;
  }

 private:
  /// Throws Error if the output is not a trace.
  std::int64_t find_previous_generation() const {
    using namespace trace_records;
    for (const auto& record : read_records(trace_output::require_replaceable(m_output))) {
      if (is_command(record) &&
          get_text(record, trace_properties::ranks) == get_text(m_record, trace_properties::ranks))
        return get_number(record, trace_properties::generation);
    }
    return 0;
  }

  void add_problem(const std::string& problem) {
    auto& text = m_record[trace_properties::problem];
    support::append(text, text.empty() ? "" : "; ", problem);
  }

  /// Replaces an earlier trace, which would otherwise pass for this run's.
  void write_placeholder() const {
    Report placeholder{.complete = false, .environment = m_record};
    placeholder.environment[trace_properties::problem] =
        "`assay trace` did not write the merged trace; see " + m_directory;
    try {
      support::replace_file(m_output, serialization::to_json(placeholder));
    } catch (const Error& error) {
      fs::remove(m_output);
      print_message(error.what());
    }
  }

  void set_variables() const {
    const auto library = find_trace_library();
    for (const auto* name : {"KOKKOS_TOOLS_LIBS", "KOKKOS_PROFILE_LIBRARY"}) {
      if (const auto other = support::get_environment_variable(name);
          !other.empty() && other != library)
        print_message(concat("Kokkos loads one tool, so this run is without ", other));
      unsetenv(name);
    }
    setenv("KOKKOS_TOOLS_LIBS", library.c_str(), 1);
    setenv(trace::directory_variable, m_directory.c_str(), 1);
    setenv(trace::merged_variable, m_output.c_str(), 1);
    setenv(trace::run_variable, m_run_id.c_str(), 1);
    if (m_measures_time) setenv(trace::time_variable, "1", 1);
  }

  void run_program() {
    set_variables();
    if (mkdir(m_directory.c_str(), 0700) != 0 && !trace_output::is_out_of_space(errno))
      throw Error(concat(m_directory, ": cannot create: ", std::strerror(errno)));
    const trace::UntracedListener listener(m_output, m_run_id);
    const auto status = support::run_child(m_arguments);
    m_program_status = status.get_exit_status();
    m_record[trace_properties::exit_status] = concat(m_program_status);
    if (const int signal = status.get_signal(); signal != 0)
      m_record[trace_properties::signal] = support::format_signal(signal);
    if (const auto problem = listener.find_problem()) add_problem(*problem);
    if (fs::is_directory(m_directory)) read_parts(status.pid);
    if (m_record.contains(trace_properties::problem)) return;
    if (!trace_records::has_records(m_trace)) {
      throw Error(concat("never loaded the trace library. It must call Kokkos::initialize, in a ",
                         "Kokkos built with Kokkos_ENABLE_LIBDL, and get the variables ",
                         "KOKKOS_TOOLS_LIBS and ASSAY_TRACE_*"));
    }
    const auto has_time = [](const model::LaunchStatistics& row) {
      return row.seconds.has_value();
    };
    if (m_measures_time && std::ranges::none_of(m_trace.launches, has_time))
      throw Error("--time was given, but no launch was timed");
  }

  /// Reads with `read`: a mapping of a sparse file raises SIGBUS on a full file system.
  void read_parts(pid_t child_pid) {
    using trace_records::get_text;
    std::vector<std::string> errors;
    for (const auto& path : list_json_files(m_directory)) {
      try {
        auto part = serialization::read_report(path);
        auto& properties = part.environment;
        // The wait status of the child is in this command's record.
        if (get_text(properties, trace_properties::pid) == concat(child_pid) &&
            get_text(properties, "host.name") == trace::get_host_name() &&
            get_text(properties, trace_properties::exit_status) == trace_properties::unknown_status)
          properties.erase(trace_properties::exit_status);
        merge_part(std::move(part));
        m_merged_paths.push_back(path);
      } catch (const Error& error) {
        errors.emplace_back(error.what());
        std::error_code ignored;
        if (fs::is_empty(path, ignored)) m_merged_paths.push_back(path);
      }
    }
    if (!errors.empty())
      add_problem(concat("unreadable reports: ", errors.size(), "; the first: ", errors[0]));
  }

  void merge_part(Report part) {
    results::merge_traces(m_trace, part);
    m_trace.environment.merge(part.environment);
    m_trace.environment.try_emplace("assay.version", ASSAY_VERSION);
  }

  /// Returns false, and keeps the reports of the processes, if it cannot.
  bool write_trace() const {
    bool is_written = true;
    std::error_code ignored;
    try {
      trace_output::require_replaceable(m_output);  // the program may have written there
      // The library links the output to a report where it cannot make a hard link.
      if (fs::is_symlink(m_output)) fs::remove(m_output);
      support::replace_file(m_output, serialization::to_json(m_trace));
      for (const auto& path : m_merged_paths) fs::remove(path, ignored);
    } catch (const std::exception& error) {
      print_message(concat("the trace is incomplete: ", error.what()));
      is_written = false;
    }
    fs::remove(m_directory, ignored);  // only if it is empty
    if (fs::exists(m_directory, ignored))
      print_message("the reports of the processes are kept in " + m_directory);
    return is_written;
  }

  trace_output::Lock m_lock;
  std::string m_output;
  std::vector<std::string> m_arguments;
  bool m_measures_time;
  model::Environment m_record;  ///< of this command
  std::string m_run_id;
  std::string m_directory;
  std::vector<std::string> m_merged_paths;
  Report m_trace;
  int m_program_status = 0;
};

struct TraceCommand : Command {
  std::vector<std::string> arguments;
  std::string output = "assay-trace.json";
  bool time = false;

  TraceCommand() {
    name = "trace";
    summary = "Run a Kokkos program, and list each kernel launch, the failed ones included";
    examples =
        "  assay trace -o run.json -- ./app --steps 100\n"
        "  assay trace --time -o run.json -- mpirun -n 4 ./app";
    program_arguments = &arguments;
  }

  void add_options(CLI::App& parser) override {
    parser.add_option("PROGRAM", arguments, "The program and its arguments, after --");
    parser.add_option("-o,--output", output, "Output report, in JSON. Default: assay-trace.json")
        ->type_name("FILE");
    parser.add_flag("--time", time,
                    "Record the device time of CUDA kernels, without adding fences");
  }

  int run() override {
    handle_file_size_signal();
    const auto path = resolve_trace_path(output);
    trace_output::require_unused(path, arguments);
    if (fs::exists(path) && !fs::is_regular_file(path))
      throw Error(concat(path.string(), ": is not a regular file"));
    return TraceSession(path, arguments, time).run();
  }
};

const Registration<TraceCommand> trace_command;

}  // namespace
}  // namespace assay::cli
