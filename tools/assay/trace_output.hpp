#pragma once

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include <assay/results/trace_records.hpp>
#include <assay/serialization/report_json.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/error.hpp>

// Which files `assay trace` may replace, and the lock on its output.
namespace assay::cli::trace_output {

/// Whether `error_number` means a full file system, on which the program must still run.
inline bool is_out_of_space(int error_number) {
  return error_number == ENOSPC || error_number == EDQUOT;
}

inline bool refers_to_file(int descriptor, const std::filesystem::path& path) {
  struct stat opened{};
  struct stat named{};
  return fstat(descriptor, &opened) == 0 && stat(path.c_str(), &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

/// The parts of `argument` that may name a file, as in `--input=FILE`, `-iFILE` or a shell script.
inline std::vector<std::string> find_path_candidates(std::string_view argument) {
  std::vector<std::string> candidates;
  for (const auto* separators : {"", "=", "'\"", " \t\n'\"`=<>|&;(),:@"}) {
    for (auto rest = argument; !rest.empty();) {
      const auto token = rest.substr(0, rest.find_first_of(separators));
      if (!token.empty()) candidates.emplace_back(token);
      if (token.size() > 2 && token[0] == '-') candidates.emplace_back(token.substr(2));
      rest.remove_prefix(std::min(token.size() + 1, rest.size()));
    }
  }
  return candidates;
}

/// Throws Error if the command line or a standard stream refers to the canonical path `output`.
inline void require_unused(const std::filesystem::path& output,
                           const std::vector<std::string>& arguments) {
  namespace fs = std::filesystem;
  for (const auto& argument : arguments) {
    for (const auto& candidate : find_path_candidates(argument)) {
      std::error_code ignored;
      if (fs::equivalent(candidate, output, ignored) ||
          fs::weakly_canonical(fs::absolute(candidate, ignored), ignored) == output)
        throw Error(support::concat(output.string(), ": is both an input and the output"));
    }
  }
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (refers_to_file(stream, output))
      throw Error(support::concat(output.string(), ": is both a standard stream and the output"));
  }
}

/// Empty unless the file is a report with a trace and nothing else.
inline std::optional<model::Report> read_trace(const std::filesystem::path& path) try {
  if (std::ifstream(path).get() != '{') return std::nullopt;
  auto report = serialization::read_report(path);
  auto rest = report;
  rest.complete = false;
  if (trace_records::has_records(report)) {
    rest.environment.clear();
    rest.launches.clear();
  } else if (report.complete) {
    return std::nullopt;
  }
  // The stored trace of a program that never loaded the library may have no property at all.
  return rest == model::Report{.complete = false} ? std::optional(std::move(report)) : std::nullopt;
} catch (const Error&) {
  return std::nullopt;
}

/// Returns the trace at `output`, or an empty report if the file is absent or empty. Throws Error
/// for any other file.
inline model::Report require_replaceable(const std::filesystem::path& output) {
  namespace fs = std::filesystem;
  if (!fs::exists(output)) return {};
  if (!fs::is_regular_file(output))
    throw Error(support::concat(output.string(), ": is not a regular file"));
  const bool is_executable =
      (fs::status(output).permissions() & fs::perms::owner_exec) != fs::perms::none;
  if (fs::is_empty(output) && !is_executable) return {};
  if (auto trace = read_trace(output)) return std::move(*trace);
  throw Error(support::concat(output.string(),
                              ": not replaced, because it is not a trace that Assay wrote; ",
                              "remove it or give another -o"));
}

/// An exclusive lock for an output path, held on a hidden file in the same directory. No lock is
/// taken on a file system that is full or does not support locks.
class Lock {
 public:
  /// Throws Error if another process holds it, or if the directory is not writable.
  explicit Lock(const std::filesystem::path& output)
      : m_path(output.parent_path() /
               support::concat(".", output.filename().string(), ".assay-lock")) {
    while (true) {
      m_file = open(m_path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
      if (m_file < 0 && is_out_of_space(errno)) return;
      if (m_file < 0)
        throw Error(support::concat(output.string(), ": cannot write: ", std::strerror(errno)));
      const bool is_busy = flock(m_file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
      // The previous holder may have removed the file since it was opened.
      if (!is_busy && refers_to_file(m_file, m_path)) return;
      close(m_file);
      if (is_busy)
        throw Error(support::concat(output.string(), ": another `assay trace` is writing it"));
    }
  }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock() {
    if (m_file < 0) return;
    if (lseek(m_file, 0, SEEK_END) == 0) unlink(m_path.c_str());
    close(m_file);
  }

 private:
  std::filesystem::path m_path;
  int m_file = -1;
};

}  // namespace assay::cli::trace_output
