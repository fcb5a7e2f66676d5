#pragma once

#include <algorithm>

#include <assay/binary/container/compression.hpp>
#include <assay/binary/mapping.hpp>

namespace assay::binary {

/// Decompresses ranges into one reusable buffer.
class Decompressor {
 public:
  /// Returns the decompressed content of `range`, which is valid until the next call.
  Bytes decompress(const ByteRange& range) {
    enforce_size_limit("decompressed image", range.decompressed_size, max_image_bytes);
    const auto required_bytes = round_up(range.decompressed_size + 1, huge_page_bytes);
    if (required_bytes > m_buffer.bytes().size()) {
      m_buffer = Mapping::allocate_zeroed(std::max(required_bytes, 16 * huge_page_bytes));
    } else if (required_bytes + huge_page_bytes < m_resident_bytes) {
      m_buffer.release(m_buffer.bytes().slice_from(required_bytes));
      m_resident_bytes = required_bytes;
    }
    m_resident_bytes = std::max(m_resident_bytes, required_bytes);
    decompress_range(range, m_buffer.data());
    return m_buffer.bytes().slice(0, range.decompressed_size);
  }

 private:
  Mapping m_buffer;
  std::uint64_t m_resident_bytes = 0;
};

}  // namespace assay::binary
