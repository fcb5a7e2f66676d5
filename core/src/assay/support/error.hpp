#pragma once

#include <stdexcept>

namespace assay {

/// Usage error or unreadable input. An entry point catches it, prints its one line and exits
/// with 2.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace assay
