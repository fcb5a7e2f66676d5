#pragma once

#include <filesystem>
#include <memory>

#include <assay/binary/container/bytes.hpp>

namespace assay::binary {

using namespace container;

inline constexpr std::uint64_t huge_page_bytes = 2 << 20;

/// Requests huge pages for the `size` bytes at `data`, which reduces the page faults on first
/// access.
void request_huge_pages(void* data, std::size_t size);

/// A memory mapping, shared by its copies. Pages are loaded on first access.
class Mapping {
 public:
  /// Maps a regular file read-only. Throws Error if `path` is unreadable or not a regular file.
  static Mapping map_file(const std::filesystem::path& path);
  /// Maps `size` bytes of writable, zero-filled memory.
  static Mapping allocate_zeroed(std::uint64_t size);

  char* data() const { return m_data.get(); }
  Bytes bytes() const { return Bytes({m_data.get(), m_size}); }

  /// Frees the pages that contain `range`. On the next access, the pages of a file are loaded again
  /// and anonymous pages are zero.
  void release(Bytes range) const;

 private:
  static Mapping map(std::uint64_t size, int protection, int flags, int descriptor);

  std::shared_ptr<char> m_data;
  std::uint64_t m_size = 0;
};

}  // namespace assay::binary
