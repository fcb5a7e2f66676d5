#pragma once

#include <vector>

#include <assay/model/case_result.hpp>
#include <assay/model/configuration.hpp>
#include <assay/model/device_sheet.hpp>
#include <assay/model/kernel.hpp>
#include <assay/model/launch_statistics.hpp>
#include <assay/model/node.hpp>
#include <assay/model/run_request.hpp>
#include <assay/model/timing.hpp>

namespace assay::model {

/// The document that every producer writes and every consumer reads.
struct Report {
  static constexpr int schema = 1;

  bool complete = true;  ///< false until the run that writes it has ended
  Environment environment;
  std::vector<CaseResult> cases;
  std::vector<Kernel> kernels;
  std::vector<LaunchStatistics> launches;
  std::vector<Limit> limits;
  std::vector<AtomicCell> atomics;
  std::vector<Timing> timings;
  std::vector<Node> nodes;  ///< empty unless it merges several machines
  std::vector<RunRequest> requests;
  std::vector<Configuration> configurations;  ///< empty unless it merges several

  bool operator==(const Report&) const = default;
};

}  // namespace assay::model
