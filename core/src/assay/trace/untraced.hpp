#pragma once

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <optional>
#include <string>

#include <assay/trace/settings.hpp>

// Notifies `assay trace` that a process cannot write its report. The process removes a marker file,
// which needs neither space nor a file descriptor and works from another node, and sends the reason
// to an abstract socket, which needs no file system access.
namespace assay::trace {

inline std::string format_untraced_problem(const std::string& reason) {
  return "a process is not traced: " + reason;
}

inline std::string get_marker_path(const std::string& output, const std::string& run_id) {
  return get_parts_directory(output, run_id) + "/all-processes-traced";
}

inline sockaddr_un make_socket_address(const std::string& run_id) {
  sockaddr_un address{.sun_family = AF_UNIX};
  ("assay-trace-" + run_id).copy(&address.sun_path[1], sizeof address.sun_path - 1);
  return address;
}

inline int open_datagram_socket() {
  return socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
}

inline void notify_untraced(const std::string& output, const std::string& run_id,
                            const std::string& reason) {
  unlink(get_marker_path(output, run_id).c_str());
  const int sender = open_datagram_socket();
  if (sender < 0) return;
  const auto address = make_socket_address(run_id);
  sendto(sender, reason.data(), reason.size(), 0, reinterpret_cast<const sockaddr*>(&address),
         sizeof address);
  close(sender);
}

/// The receiver of `notify_untraced`.
class UntracedListener {
 public:
  UntracedListener(const std::string& output, const std::string& run_id)
      : m_marker(get_marker_path(output, run_id)), m_socket(open_datagram_socket()) {
    const auto address = make_socket_address(run_id);
    if (bind(m_socket, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
      close(m_socket);
      m_socket = -1;
    }
    if (const int marker = creat(m_marker.c_str(), 0600); marker >= 0) close(marker);
  }
  UntracedListener(const UntracedListener&) = delete;
  UntracedListener& operator=(const UntracedListener&) = delete;
  ~UntracedListener() {
    if (m_socket >= 0) close(m_socket);
    unlink(m_marker.c_str());
  }

  /// Empty if every process that loaded the library wrote its report.
  std::optional<std::string> find_problem() const {
    std::array<char, 1024> reason{};
    if (m_socket >= 0 && recv(m_socket, reason.data(), reason.size() - 1, 0) > 0)
      return format_untraced_problem(reason.data());
    if (access(m_marker.c_str(), F_OK) == 0) return std::nullopt;
    return format_untraced_problem("it could not write its report");
  }

 private:
  std::string m_marker;
  int m_socket;
};

}  // namespace assay::trace
