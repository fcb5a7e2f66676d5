#pragma once

#include <optional>
#include <string>

namespace assay::model {

/// The time of one run of a probe. Its identity is backend, probe and variant.
struct Timing {
  std::string probe;    ///< such as `heat_3d`
  std::string variant;  ///< such as `right kokkos` or `right native`
  std::string backend;
  std::optional<double> seconds;       ///< the median; empty unless verified
  std::optional<double> low_seconds;   ///< the lower end of the samples' spread
  std::optional<double> high_seconds;  ///< the upper end
  bool verified = false;               ///< whether its result matched the host reference
  std::optional<double> native_ratio;  ///< its time over that of the native variant
  std::optional<double> copy_share;    ///< its bandwidth over the copy bandwidth of the same run
  std::string note;
  std::string node;           ///< in a report that merges several machines
  std::string configuration;  ///< in a report that merges several configurations

  bool operator==(const Timing&) const = default;
};

}  // namespace assay::model
