#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <assay/model/case_result.hpp>

namespace assay::model {

/// A row of the device sheet: one limit, from three sources. A source that has no value is empty.
struct Limit {
  std::string backend;
  std::string name;                      ///< such as `warp_size`
  std::optional<std::int64_t> kokkos;    ///< the value that Kokkos reports
  std::optional<std::int64_t> vendor;    ///< the value that the vendor's API reports
  std::optional<std::int64_t> achieved;  ///< the maximum value of a verified launch
  std::string note;
  std::string node;                   ///< in a report that merges several machines
  std::optional<std::int64_t> tried;  ///< the maximum requested, if below `kokkos`
  std::string configuration;          ///< in a report that merges several configurations

  /// Whether the limit that Kokkos reports exceeds the maximum of a verified launch.
  bool overstated() const { return kokkos && achieved < kokkos; }

  bool operator==(const Limit&) const = default;
};

/// A cell of the device sheet's table of atomics.
struct AtomicCell {
  std::string backend;
  std::string type;
  std::string operation;
  Status status = Status::fail;
  std::string node;           ///< in a report that merges several machines
  std::string configuration;  ///< in a report that merges several configurations

  bool operator==(const AtomicCell&) const = default;
};

}  // namespace assay::model
