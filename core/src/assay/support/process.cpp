#include <assay/support/process.hpp>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include <assay/support/concat.hpp>
#include <assay/support/error.hpp>

namespace assay::support {
namespace {

/// Returns `result`, or throws Error with errno's description if it is negative.
int check_system_call(int result, std::string_view context) {
  const int code = errno;
  if (result < 0) throw Error(concat(context, ": ", std::strerror(code)));
  return result;
}

std::vector<char*> make_argv(std::vector<std::string>& arguments) {
  std::vector<char*> argv(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) argv[i] = arguments[i].data();
  return argv;
}

struct ForkedChild {
  pid_t pid;
  int pipe_descriptor;  ///< the read end
};

/// Forks a process that is killed when its parent terminates, which posix_spawn cannot arrange.
/// `body` receives the write end of a close-on-exec pipe, and must not return.
template <class Body>
ForkedChild fork_with_pipe(std::string_view error_context, const Body& body) {
  std::array<int, 2> descriptors{};
  check_system_call(pipe2(descriptors.data(), O_CLOEXEC), error_context);
  const pid_t pid = check_system_call(fork(), error_context);
  if (pid == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    body(descriptors[1]);
  }
  close(descriptors[1]);
  return {pid, descriptors[0]};
}

ProcessStatus wait_for_process(pid_t pid) {
  ProcessStatus status{pid};
  while (waitpid(pid, &status.wait_status, 0) < 0) {
    if (errno != EINTR) check_system_call(-1, "waitpid");
  }
  return status;
}

ProcessStatus wait_and_forward_signals(pid_t pid, const sigset_t& signals) {
  ProcessStatus status{pid};
  while (waitpid(pid, &status.wait_status, WNOHANG) == 0) {
    siginfo_t signal{};
    if (sigwaitinfo(&signals, &signal) < 0 || signal.si_signo == SIGCHLD) continue;
    // A signal from the terminal has already reached the whole process group.
    if (signal.si_code != SI_KERNEL || signal.si_signo == SIGHUP) kill(pid, signal.si_signo);
  }
  return status;
}

/// Returns false if no data arrives for `timeout_seconds` before the pipe is closed.
bool read_until_closed(int descriptor, int timeout_seconds,
                       const std::function<void(std::string_view)>& on_data) {
  std::array<char, 1 << 16> buffer{};
  for (pollfd request{descriptor, POLLIN, 0};;) {
    const int ready_count = poll(&request, 1, timeout_seconds * 1000);
    if (ready_count == 0) return false;
    const auto size = ready_count < 0 ? -1 : read(descriptor, buffer.data(), buffer.size());
    if (size < 0 && errno == EINTR) continue;
    if (size <= 0) return true;
    on_data(std::string_view(buffer.data(), size));
  }
}

/// The file cannot grow, so a process that prints in an endless loop does not exhaust memory.
int create_output_file() {
  constexpr off_t max_output_bytes = 64 << 20;
  const int descriptor =
      check_system_call(memfd_create("output", MFD_CLOEXEC | MFD_ALLOW_SEALING), "memfd_create");
  check_system_call(ftruncate(descriptor, max_output_bytes), "ftruncate");
  fcntl(descriptor, F_ADD_SEALS, F_SEAL_GROW);
  return descriptor;
}

}  // namespace

int ProcessStatus::get_signal() const {
  return WIFSIGNALED(wait_status) ? WTERMSIG(wait_status) : 0;
}

int ProcessStatus::get_exit_status() const {
  return get_signal() != 0 ? 128 + get_signal() : WEXITSTATUS(wait_status);
}

std::string ProcessStatus::describe() const {
  return get_signal() != 0 ? "killed by signal " + format_signal(get_signal())
                           : concat("exited with status ", get_exit_status());
}

std::string format_signal(int signal) { return concat(signal, " (", strsignal(signal), ")"); }

ProcessStatus run_child(std::vector<std::string> arguments) {
  sigset_t signals;
  sigset_t original_mask;
  sigemptyset(&signals);
  for (const int signal : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU})
    sigaddset(&signals, signal);
  std::signal(SIGCHLD, SIG_DFL);  // if it were ignored, the exit status would be lost
  sigprocmask(SIG_BLOCK, &signals, &original_mask);

  const auto error_context = arguments[0] + ": cannot run";
  const auto argv = make_argv(arguments);
  const auto child = fork_with_pipe(error_context, [&](int errno_pipe) {
    sigprocmask(SIG_SETMASK, &original_mask, nullptr);
    execvp(argv[0], argv.data());
    _exit(write(errno_pipe, &errno, sizeof errno) > 0 ? 127 : 126);
  });
  int exec_errno = 0;
  const bool has_started = read(child.pipe_descriptor, &exec_errno, sizeof exec_errno) <= 0;
  close(child.pipe_descriptor);
  const auto status = wait_and_forward_signals(child.pid, signals);
  if (!has_started) throw Error(concat(error_context, ": ", std::strerror(exec_errno)));
  return status;
}

std::optional<ProcessStatus> run_redirected(std::vector<std::string> arguments,
                                            const std::string& output_path,
                                            const std::string& error_path) {
  const auto argv = make_argv(arguments);
  constexpr int flags = O_WRONLY | O_CREAT | O_TRUNC;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output_path.c_str(), flags, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, error_path.c_str(), flags, 0600);
  pid_t pid = 0;
  const int code = posix_spawnp(&pid, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (code != 0) return std::nullopt;
  return wait_for_process(pid);
}

ProcessResult run_forked(const std::function<void(int)>& body, int timeout_seconds,
                         const std::function<void(std::string_view)>& on_data) {
  const int output = create_output_file();
  std::fflush(nullptr);
  const auto child = fork_with_pipe("fork", [&](int pipe_descriptor) {
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    try {
      body(pipe_descriptor);
    } catch (const std::exception& error) {
      std::fprintf(stderr, "%s\n", error.what());
      _exit(EXIT_FAILURE);
    }
    std::exit(EXIT_SUCCESS);
  });
  ProcessResult result;
  result.timed_out = !read_until_closed(child.pipe_descriptor, timeout_seconds, on_data);
  if (result.timed_out) kill(child.pid, SIGKILL);
  result.status = wait_for_process(child.pid);
  result.output.resize(lseek(output, 0, SEEK_CUR));
  check_system_call(pread(output, result.output.data(), result.output.size(), 0), "pread");
  close(child.pipe_descriptor);
  close(output);
  return result;
}

bool write_to_descriptor(int descriptor, std::string_view data) {
  while (!data.empty()) {
    const auto size = write(descriptor, data.data(), data.size());
    if (size < 0 && errno != EINTR) return false;
    if (size > 0) data.remove_prefix(size);
  }
  return true;
}

TemporaryDirectory::TemporaryDirectory() {
  std::error_code error;
  m_path = std::filesystem::temp_directory_path(error) / "assay-XXXXXX";
  if (error || mkdtemp(m_path.data()) == nullptr)
    throw Error("cannot create a temporary directory; check TMPDIR");
}

TemporaryDirectory::~TemporaryDirectory() {
  std::error_code ignored;
  std::filesystem::remove_all(m_path, ignored);
}

std::string TemporaryDirectory::operator/(std::string_view name) const {
  return concat(m_path, "/", name);
}

}  // namespace assay::support
