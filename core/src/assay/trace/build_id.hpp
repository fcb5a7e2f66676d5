#pragma once

#include <string>

namespace assay::trace {

/// The GNU build id of this process's executable, in hexadecimal, or else its size in bytes.
std::string get_build_id();

}  // namespace assay::trace
