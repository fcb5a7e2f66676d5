#pragma once

#include <cstdlib>
#include <string>

namespace assay::support {

/// Returns the value of the environment variable `name`, or an empty string if it is not set.
inline std::string get_environment_variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace assay::support
