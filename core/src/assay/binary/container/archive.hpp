#pragma once

#include <string>
#include <vector>

#include <assay/binary/container/bytes.hpp>

namespace assay::binary::container {

inline constexpr std::string_view thin_archive_magic = "!<thin>\n";

struct ArchiveMember {
  std::string name;  ///< in a thin archive, a path that is relative to the archive's directory
  Bytes bytes;       ///< empty in a thin archive
};

struct Archive {
  std::vector<ArchiveMember> members;
  std::uint64_t size = 0;
};

/// Parses the GNU, BSD or thin archive at the start of `bytes`. Throws Error if it is truncated.
Archive parse_archive(Bytes bytes);

}  // namespace assay::binary::container
