#pragma once

#include <assay/model/launch.hpp>

namespace assay::model {

/// All launches of a traced run that differ only in their duration.
struct LaunchStatistics {
  std::string label;    ///< empty outside a Kokkos dispatch, and for the nodes of a graph
  std::string region;   ///< the open profiling regions, outermost first, joined by `/`
  std::string pattern;  ///< such as `parallel_for`; empty for a kernel that is not Kokkos's
  std::string backend;  ///< such as `cuda` or `openmp`
  Kernel kernel;        ///< its occupancy is at this block size and dynamic shared memory
  std::optional<Extents> grid;
  std::optional<Extents> block;
  Count dynamic_shared_bytes;
  bool in_graph = false;
  std::optional<bool> succeeded;  ///< empty for a device dispatch in which no launch was captured
  std::string error;              ///< the vendor's error message
  std::string cause;              ///< the diagnosed cause of `error`
  std::int64_t count = 0;
  std::int64_t timed_count = 0;  ///< the number of launches that `seconds` covers
  std::optional<double> seconds;

  Count block_size() const { return volume(block); }
  bool failed() const { return succeeded == false; }
  /// Whether this is the memset that initializes a View, which Kokkos reports as a dispatch.
  bool is_memset() const { return label.ends_with(" via memset"); }
  /// The label, or the kernel name if the label is empty.
  const std::string& title() const { return label.empty() ? kernel.name : label; }

  bool operator==(const LaunchStatistics&) const = default;
};

/// Formats a failed launch as one line: its label, its region, the vendor's error and the cause.
std::string format_launch_failure(const LaunchStatistics& launches);

}  // namespace assay::model
