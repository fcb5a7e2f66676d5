#pragma once

#include <cstdint>

#include <assay/support/concat.hpp>
#include <assay/support/error.hpp>

namespace assay::binary::container {

// Input that exceeds any of these limits is rejected. docs/reference/scan.md lists them.
inline constexpr std::uint64_t max_image_bytes = std::uint64_t{4} << 30;  ///< decompressed
inline constexpr std::uint64_t max_decompressed_bytes = std::uint64_t{128}
                                                        << 30;  ///< for each file
inline constexpr std::uint64_t max_metadata_bytes = std::uint64_t{256} << 20;
inline constexpr std::uint64_t max_name_bytes = 64 << 10;
inline constexpr std::uint64_t max_path_bytes = 4096;
inline constexpr std::uint64_t max_target_bytes = 128;
inline constexpr int max_nesting_depth = 8;

/// Throws Error if `size`, the size of `subject` in bytes, exceeds `max_size`.
inline void enforce_size_limit(const char* subject, std::uint64_t size, std::uint64_t max_size) {
  if (size > max_size)
    throw Error(
        support::concat(subject, " size ", size, " exceeds the limit of ", max_size, " bytes"));
}

}  // namespace assay::binary::container
