#pragma once

#include <string>
#include <vector>

namespace assay::runner {

struct Case {
  std::string id;       ///< GoogleTest's `suite.name`
  std::string backend;  ///< empty if the suite is not named after one
  std::string topic;    ///< from the source file's name: TestTeamScratch_b.cpp is `team_scratch`
  bool selected;        ///< whether it matches GoogleTest's filter
};

/// Returns all cases of this program. Call it after InitGoogleTest. It does not access the device.
std::vector<Case> list_cases();

}  // namespace assay::runner
