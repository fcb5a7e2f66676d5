#pragma once

#include <csignal>
#include <cstddef>

// Keeps the signals that writing a report can raise from ending the traced program.
namespace assay::trace {

/// While it exists, a write of this thread beyond RLIMIT_FSIZE only fails, with EFBIG.
class FileSizeSignalGuard {
 public:
  FileSizeSignalGuard();
  FileSizeSignalGuard(const FileSizeSignalGuard&) = delete;
  FileSizeSignalGuard& operator=(const FileSizeSignalGuard&) = delete;
  ~FileSizeSignalGuard();

 private:
  sigset_t m_signals{};
  sigset_t m_previous_mask{};
};

/// Maps `size` bytes of `file`, shared and writable; null on failure, with errno set. A store that
/// raises SIGBUS, as on a full copy-on-write file system or after a truncation, replaces the
/// mapping by anonymous memory. Only the latest mapping of a process is protected.
char* map_with_fault_handler(int file, std::size_t size);

/// Whether the latest mapping was replaced.
bool has_mapping_faulted();

}  // namespace assay::trace
