#pragma once

#include <iosfwd>
#include <vector>

#include <assay/model/kernel.hpp>
#include <assay/model/launch.hpp>

namespace assay {

/// The kernels that one dispatch can use.
struct Inspection {
  std::vector<Kernel> kernels;
};

/// The launches of the code that `observe` ran, in order.
struct Observation {
  std::vector<Launch> launches;
};

/// These print the readable name and every metric.
std::ostream& operator<<(std::ostream& out, const Kernel& kernel);
std::ostream& operator<<(std::ostream& out, const Launch& launch);
std::ostream& operator<<(std::ostream& out, const Inspection& inspection);
std::ostream& operator<<(std::ostream& out, const Observation& observation);
std::ostream& operator<<(std::ostream& out, LaunchMechanism mechanism);

}  // namespace assay
