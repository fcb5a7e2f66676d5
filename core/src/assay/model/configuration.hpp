#pragma once

#include <string>

#include <assay/model/node.hpp>

namespace assay::model {

/// One combination of Kokkos build, compiler and device in a report that merges several. Each row
/// of such a report has the `name` of its configuration.
struct Configuration {
  std::string name;
  bool complete = true;
  Environment environment;  ///< the properties that not all configurations share

  bool operator==(const Configuration&) const = default;
};

}  // namespace assay::model
