#pragma once

#include <optional>
#include <string>
#include <vector>

namespace assay::bench {

struct Settings {
  std::string backend;
  std::vector<std::string> probes;
  int side = 0;  ///< each array holds about this many doubles, cubed; 0 suits the device
  bool quick = false;
  bool sweeps = false;
  std::string output;
  std::vector<std::string> kokkos_arguments;  ///< the program's name, and each --kokkos-...
};

/// Empty if the help or the version was printed. Throws Error on usage error.
std::optional<Settings> parse_settings(int argc, char** argv,
                                       const std::vector<std::string>& backends);

}  // namespace assay::bench
