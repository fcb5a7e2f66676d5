#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include <assay/binary/container/limits.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/error.hpp>

namespace assay::binary::container {

static_assert(std::endian::native == std::endian::little, "GPU binaries are little-endian");

/// A view of untrusted bytes. Every access is checked, and throws Error if it is out of bounds.
class Bytes {
 public:
  Bytes() = default;
  explicit Bytes(std::string_view text) : m_text(text) {}

  std::string_view text() const { return m_text; }
  const char* data() const { return m_text.data(); }
  std::uint64_t size() const { return m_text.size(); }
  bool empty() const { return m_text.empty(); }

  Bytes slice(std::uint64_t offset, std::uint64_t count) const {
    if (offset > size() || count > size() - offset) throw_out_of_bounds(offset, count);
    return Bytes({data() + offset, count});
  }

  /// Returns the bytes from `offset` to the end.
  Bytes slice_from(std::uint64_t offset) const {
    return slice(offset, offset < size() ? size() - offset : 0);
  }

  /// Returns the bytes from the first occurrence of `pattern` to the end; empty if there is none.
  Bytes find(std::string_view pattern) const {
    const void* match = empty() ? nullptr : memmem(data(), size(), pattern.data(), pattern.size());
    return match == nullptr ? Bytes() : slice_from(static_cast<const char*>(match) - data());
  }
  bool contains(std::string_view pattern) const { return !find(pattern).empty(); }
  bool is_zero_filled() const { return m_text.find_first_not_of('\0') == m_text.npos; }

  template <class T>
  T read(std::uint64_t offset) const {
    T value;
    std::memcpy(&value, slice(offset, sizeof value).data(), sizeof value);
    return value;
  }
  std::uint8_t read_u8(std::uint64_t offset) const { return read<std::uint8_t>(offset); }
  std::uint16_t read_u16(std::uint64_t offset) const { return read<std::uint16_t>(offset); }
  std::uint32_t read_u32(std::uint64_t offset) const { return read<std::uint32_t>(offset); }
  std::uint64_t read_u64(std::uint64_t offset) const { return read<std::uint64_t>(offset); }

  /// Returns the null-terminated string at `offset`.
  std::string_view read_string(std::uint64_t offset) const {
    const auto rest = slice_from(offset).text().substr(0, 2 * max_name_bytes);
    const auto end = rest.find('\0');
    if (end != rest.npos) return rest.substr(0, end);
    throw Error(support::concat("string at offset ", offset,
                                " is unterminated or exceeds the limit of ", max_name_bytes,
                                " bytes"));
  }

 private:
  [[noreturn, gnu::noinline]] void throw_out_of_bounds(std::uint64_t offset,
                                                       std::uint64_t count) const {
    throw Error(support::concat("truncated or corrupt: cannot read ", count, " bytes at offset ",
                                offset, " of a range of ", size(), " bytes"));
  }

  std::string_view m_text;
};

constexpr std::uint64_t round_up(std::uint64_t value, std::uint64_t alignment) {
  return (value + alignment - 1) / alignment * alignment;
}

}  // namespace assay::binary::container
