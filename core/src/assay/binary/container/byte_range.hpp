#pragma once

#include <string>
#include <utility>
#include <vector>

#include <assay/binary/container/format.hpp>
#include <assay/model/kernel.hpp>

namespace assay::binary::container {

enum class Codec { none, lz4, zlib, zstd };

/// A region of a file, or of decompressed data, that may contain device code.
struct ByteRange {
  Bytes bytes;
  std::string target;               ///< empty unless the enclosing container records it
  std::string member;               ///< the name of the enclosing archive member, if any
  Format format = Format::unknown;  ///< unknown until it is detected
  Codec codec = Codec::none;
  std::uint64_t decompressed_size = 0;  ///< 0 unless `codec` is set
  bool is_sequence = false;             ///< contains any number of items, separated by zero padding
  bool allows_unknown_format = false;   ///< an unknown format is not an error
  bool has_binary_name = false;         ///< see has_binary_extension
  int depth = 0;                        ///< the number of enclosing containers
  Count ptx_architecture;               ///< see Kernel::ptx_architecture
  std::string unread_reason;            ///< for Format::unread
};

/// Returns a range that yields one placeholder row, whose name contains `reason`.
inline ByteRange make_unread_range(std::string reason) {
  return {.format = Format::unread, .unread_reason = std::move(reason)};
}

/// The result of opening a container.
struct ContainerContent {
  std::vector<ByteRange> ranges;
  std::uint64_t size = 0;  ///< of the container, in bytes
};

}  // namespace assay::binary::container
