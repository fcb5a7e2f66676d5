#pragma once

#include <unistd.h>

#include <stdexcept>

/// Whether the host can read `address`. Uses write(2), which fails with EFAULT instead of crashing.
inline bool is_host_readable(const void* address) {
  int pipe_descriptors[2];
  if (pipe(pipe_descriptors) != 0) throw std::runtime_error("cannot open a pipe");
  const bool readable = write(pipe_descriptors[1], address, 1) == 1;
  close(pipe_descriptors[0]);
  close(pipe_descriptors[1]);
  return readable;
}
