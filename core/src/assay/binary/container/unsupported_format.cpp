#include <assay/binary/container/unsupported_format.hpp>

#include <elf.h>

#include <algorithm>
#include <initializer_list>

#include <assay/binary/container/compression.hpp>
#include <assay/binary/container/format.hpp>

namespace assay::binary::container {
namespace {

using namespace std::string_view_literals;
using StringList = std::initializer_list<std::string_view>;

constexpr std::size_t probe_bytes = 4096;

bool starts_with_any(Bytes bytes, StringList prefixes) {
  return std::ranges::any_of(prefixes, [&](auto text) { return bytes.text().starts_with(text); });
}

bool contains_any(Bytes bytes, StringList patterns) {
  return std::ranges::any_of(patterns, [&](auto text) { return bytes.contains(text); });
}

/// tar, zip, 7z, RAR, cpio, RPM and SquashFS.
bool is_package(Bytes bytes) {
  constexpr std::size_t tar_magic_offset = 257;
  return (bytes.size() > tar_magic_offset &&
          starts_with_any(bytes.slice_from(tar_magic_offset), {"ustar\0"sv, "ustar  \0"sv})) ||
         starts_with_any(bytes, {"PK\3\4", "7z\xbc\xaf\x27\x1c", "Rar!\x1a\7", "0707010", "0707020",
                                 "\xed\xab\xee\xdb", "hsqs"});
}

/// 32-bit or big-endian ELF, PE, COFF and Mach-O. A core dump is not a build output.
bool is_unsupported_object(Bytes bytes) {
  if (bytes.text().starts_with(ELFMAG))
    return bytes.size() >= sizeof(Elf32_Ehdr) &&
           bytes.read_u16(offsetof(Elf32_Ehdr, e_type)) != ET_CORE;
  return starts_with_any(bytes, {"MZ", "\x64\x86", "\x64\xaa", "\0\0\xff\xff"sv, "\xcf\xfa\xed\xfe",
                                 "\xca\xfe\xba\xbe"});
}

/// COFF truncates section names to 8 characters.
bool contains_device_section_name(Bytes bytes) {
  return contains_any(bytes, {".nv_fatb", "__nv_fatbin", "__nv_rel", ".nv.info", ".hip_fat",
                              "__CLANG_OFFLOAD_BUNDLE__", ".llvm.offloading", ".ze_info"});
}

/// A script that the linker reads in place of a library, such as `GROUP ( libx.so.1 liby.a )`.
bool is_linker_script(Bytes bytes) {
  auto text = bytes.text().substr(0, probe_bytes);
  const auto skip_whitespace = [&] {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  };
  for (skip_whitespace(); text.starts_with("/*"); skip_whitespace()) {
    const auto comment_end = text.find("*/");
    if (comment_end == text.npos) return false;
    text.remove_prefix(comment_end + 2);
  }
  const auto command = text.substr(0, text.find_first_of(" \t\r\n("));
  text.remove_prefix(command.size());
  skip_whitespace();
  if (!text.starts_with('(')) return false;
  return command == "INPUT" || command == "GROUP" ||
         ((command == "OUTPUT_FORMAT" || command == "SEARCH_DIR") &&
          contains_any(Bytes(text), {"INPUT", "GROUP"}));
}

/// xz, LZMA, lzip, bzip2, LZ4 and compress.
bool has_unsupported_compression(Bytes bytes) {
  return starts_with_any(bytes, {"\xfd\x37zXZ", "\x5d\0\0"sv, "LZIP\1", "\x04\x22\x4d\x18",
                                 "\x02\x21\x4c\x18", "\x1f\x9d"}) ||
         (bytes.text().starts_with("BZh") && bytes.size() > 4 &&
          bytes.slice_from(4).text().starts_with("1AY&SY"));
}

bool is_gzip(Bytes bytes) { return bytes.text().starts_with("\x1f\x8b"); }

/// Whether `bytes` is gzip or zstd data that decompresses to the start of a binary or container.
bool is_compressed_binary(Bytes bytes) {
  if (!is_gzip(bytes) && detect_format(bytes) != Format::zstd_frame) return false;
  const auto prefix =
      decompress_prefix(is_gzip(bytes) ? Codec::zlib : Codec::zstd, bytes, probe_bytes);
  if (!prefix) return true;
  const Bytes content(*prefix);
  return detect_format(content) != Format::unknown || is_package(content) || is_gzip(content) ||
         has_unsupported_compression(content) || is_unsupported_object(content);
}

}  // namespace

bool has_binary_extension(std::string_view name) {
  if (const auto index = name.rfind(".so.");
      index != name.npos && name.find_first_not_of(".0123456789", index + 3) == name.npos)
    return true;
  const StringList extensions{".o",     ".a",  ".so",    ".cubin", ".fatbin", ".ptx",  ".ltoir",
                              ".hsaco", ".co", ".hipfb", ".zebin", ".spv",    ".nvvm", ".bc"};
  return std::ranges::any_of(extensions, [&](auto suffix) { return name.ends_with(suffix); });
}

std::string_view find_unread_reason(Bytes bytes) {
  if (has_unsupported_compression(bytes) || is_compressed_binary(bytes))
    return "compressed file; decompress it";
  if (is_package(bytes)) return "file archive; extract it";
  if (is_linker_script(bytes)) return "linker script; scan the libraries that it names";
  if (is_unsupported_object(bytes) && contains_device_section_name(bytes))
    return "device code in a format other than 64-bit little-endian ELF";
  return {};
}

}  // namespace assay::binary::container
