#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace assay::support {

/// How a child process terminated.
struct ProcessStatus {
  pid_t pid = 0;
  int wait_status = 0;  ///< as waitpid reports it

  bool succeeded() const { return wait_status == 0; }
  /// Returns the signal that killed the process, or 0 if it exited.
  int get_signal() const;
  /// Returns the exit status as a shell reports it: 128 + the signal if the process was killed.
  int get_exit_status() const;
  /// Returns "killed by signal 9 (Killed)" or "exited with status 1".
  std::string describe() const;
};

/// Returns the number and description of `signal`, such as "9 (Killed)".
std::string format_signal(int signal);

/// Runs the program `arguments[0]` with this process's streams and environment, and waits for it.
/// Termination signals such as SIGTERM are forwarded to the program, and remain blocked in this
/// process afterwards. Throws Error if the program cannot be started.
ProcessStatus run_child(std::vector<std::string> arguments);

/// Runs the program `arguments[0]` with its standard output and standard error redirected to files,
/// and waits for it. Returns nullopt if the program cannot be started. Thread-safe.
std::optional<ProcessStatus> run_redirected(std::vector<std::string> arguments,
                                            const std::string& output_path,
                                            const std::string& error_path);

struct ProcessResult {
  ProcessStatus status;
  bool timed_out = false;
  std::string output;  ///< standard output and standard error, truncated to 64 MiB

  bool succeeded() const { return !timed_out && status.succeeded(); }
};

/// Calls `body` in a forked process with the write end of a pipe, and passes the data read from the
/// pipe to `on_data`. The process exits with 0 if `body` returns and with 1 if it throws. It is
/// killed if it writes nothing to the pipe for `timeout_seconds`, or if this process terminates.
ProcessResult run_forked(const std::function<void(int pipe_descriptor)>& body, int timeout_seconds,
                         const std::function<void(std::string_view data)>& on_data);

/// Writes all of `data` to `descriptor`, retrying after EINTR. Returns false on any other error.
bool write_to_descriptor(int descriptor, std::string_view data);

/// A new directory under TMPDIR, which the destructor removes with its content.
class TemporaryDirectory {
 public:
  /// Throws Error if the directory cannot be created.
  TemporaryDirectory();
  ~TemporaryDirectory();
  TemporaryDirectory(const TemporaryDirectory&) = delete;
  TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;

  const std::string& get_path() const { return m_path; }
  /// Returns the path of the entry `name` in the directory.
  std::string operator/(std::string_view name) const;

 private:
  std::string m_path;
};

}  // namespace assay::support
