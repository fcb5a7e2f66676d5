#pragma once

#include <string>
#include <vector>

namespace assay::model {

/// The backends and cases that one run of a test program selected and omitted.
struct RunRequest {
  std::vector<std::string> backends;          ///< the backends that the user requested
  std::vector<std::string> cases;             ///< ids; each must have a result
  std::vector<std::string> omitted_cases;     ///< ids that the program has and were not selected
  std::vector<std::string> omitted_backends;  ///< enabled in Kokkos, but without a case
  std::string node;                           ///< in a report that merges several machines
  std::string configuration;                  ///< in a report that merges several configurations

  bool operator==(const RunRequest&) const = default;
};

}  // namespace assay::model
