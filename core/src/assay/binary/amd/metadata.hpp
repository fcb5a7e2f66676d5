#pragma once

#include <map>
#include <string>
#include <vector>

#include <assay/binary/container/bytes.hpp>
#include <assay/model/kernel.hpp>

namespace assay::binary::amd {

using namespace container;

struct AmdKernelMetadata {
  std::string name;
  std::string descriptor_symbol;
  std::map<std::string, std::int64_t, std::less<>> numbers;  ///< booleans are stored as 0 or 1

  /// Returns the value of `key`, or nullopt if the metadata does not have it.
  Count operator[](std::string_view key) const {
    const auto found = numbers.find(key);
    return found == numbers.end() ? std::nullopt : Count(found->second);
  }
};

struct AmdMetadata {
  std::string target;  ///< includes the triple; empty in version 3 of the code object
  std::vector<AmdKernelMetadata> kernels;
};

/// Parses the MessagePack content of an NT_AMDGPU_METADATA note. Throws Error if it is corrupt.
AmdMetadata read_amd_metadata(Bytes note);

}  // namespace assay::binary::amd
