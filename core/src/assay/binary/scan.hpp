#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <assay/model/kernel.hpp>

namespace assay::binary {

struct ScanInput {
  std::string path;
  bool allows_unknown_format =
      false;                       ///< skips an unknown format unless it may contain device code
  std::string_view content;        ///< if not null, scanned in place of the file `path`
  std::string_view unread_reason;  ///< if set, `path` is not opened and gets a placeholder row
};

struct ScanOptions {
  int threads = 1;
  bool atomics = false;  ///< runs the vendor's disassembler
  /// Returns whether to read the code for a target. If empty, all targets are read.
  std::function<bool(std::string_view)> matches_target_filter;
};

struct ScanResult {
  std::vector<Kernel> kernels;      ///< sorted by name, then symbol, then target
  std::vector<std::string> errors;  ///< one for each unreadable input, which gives no kernels
  std::vector<std::string> files;  ///< all but the skipped inputs, and the members of thin archives
};

/// Lists the kernels of executables, libraries, objects, archives and bare device images. Copies of
/// a kernel with equal metrics are merged. Content that may contain device code but cannot be read
/// gets a placeholder row. The result does not depend on the number of threads.
ScanResult scan(const std::vector<ScanInput>& inputs, const ScanOptions& options);

}  // namespace assay::binary
