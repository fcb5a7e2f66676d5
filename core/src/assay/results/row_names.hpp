#pragma once

#include <string>

#include <assay/model/report.hpp>
#include <assay/support/concat.hpp>

/// The names by which rows of the device sheet and timings are matched between reports.
namespace assay::results {

/// Such as `cuda warp_size`.
inline std::string get_row_name(const model::Limit& limit) {
  return support::concat(limit.backend, limit.backend.empty() ? "" : " ", limit.name);
}

/// Such as `cuda atomic add of double`.
inline std::string get_row_name(const model::AtomicCell& cell) {
  return support::concat(cell.backend, cell.backend.empty() ? "" : " ", "atomic ", cell.operation,
                         " of ", cell.type);
}

/// Such as `cuda heat_3d right kokkos`.
inline std::string get_row_name(const model::Timing& timing) {
  return support::concat(timing.backend, timing.backend.empty() ? "" : " ", timing.probe,
                         timing.variant.empty() ? "" : " ", timing.variant);
}

/// Such as `kokkos 32, vendor 32, achieved ?`.
inline std::string format_limit_values(const model::Limit& limit) {
  const auto format = [](const Count& value) { return value ? support::concat(*value) : "?"; };
  return support::concat("kokkos ", format(limit.kokkos), ", vendor ", format(limit.vendor),
                         ", achieved ", format(limit.achieved));
}

}  // namespace assay::results
