// Clang's containers, as its ClangOffloadBundler and ClangOffloadPackager pages describe them.

#include <algorithm>

#include <assay/binary/container/containers.hpp>

namespace assay::binary::container {

using support::concat;

namespace {

struct PackageEntry {
  std::uint16_t image_kind;
  std::uint16_t offload_kind;
  std::uint32_t flags;
  std::uint64_t strings_offset;
  std::uint64_t string_count;
  std::uint64_t image_offset;
  std::uint64_t image_size;
};
static_assert(sizeof(PackageEntry) == 40);

/// Returns the device that `entry` names, or else the architecture of its triple.
std::string read_package_target(Bytes package, const PackageEntry& entry, std::uint32_t version) {
  constexpr std::uint64_t max_string_count = 1024;
  if (entry.string_count > max_string_count)
    throw Error(concat("corrupt: an offload package entry has ", entry.string_count,
                       " strings; the limit is ", max_string_count));
  const auto strings = package.slice_from(entry.strings_offset);
  const std::uint64_t record_size = version == 1 ? 16 : 24;  // version 2 adds the value's size
  std::string_view target;
  for (std::uint64_t i = 0; i < entry.string_count; ++i) {
    const auto record = strings.slice(i * record_size, record_size);
    const auto key = package.read_string(record.read_u64(0));
    const auto value = version == 1 ? package.read_string(record.read_u64(8))
                                    : package.slice(record.read_u64(8), record.read_u64(16)).text();
    if (key == "arch" && (value.starts_with("gfx") || value.starts_with("sm_"))) target = value;
    if (key == "triple" && target.empty()) target = value.substr(0, value.find('-'));
  }
  return std::string(target.substr(0, max_target_bytes + 1));
}

}  // namespace

std::string parse_bundle_target(std::string_view id) {
  if (const auto offset = std::min(id.find("-gfx"), id.find("-sm_")); offset != id.npos) {
    return std::string(id.substr(offset + 1));
  }
  id.remove_prefix(id.find('-') + 1);  // the offload kind, if there is one
  return std::string(id.substr(0, std::min(id.find('-'), id.find("_image"))));
}

ContainerContent open_bundle(Bytes bytes) {
  ContainerContent content;
  std::uint64_t offset = 32;
  for (auto count = bytes.read_u64(24); count > 0; --count) {
    const auto code_offset = bytes.read_u64(offset);
    const auto code = bytes.slice(code_offset, bytes.read_u64(offset + 8));
    const auto id = bytes.slice(offset + 24, bytes.read_u64(offset + 16)).text();
    offset += 24 + id.size();
    if (code.empty()) continue;
    content.size = std::max(content.size, code_offset + code.size());
    if (id.starts_with("host-")) continue;
    content.ranges.push_back({.bytes = code, .target = parse_bundle_target(id)});
  }
  content.size = std::max(content.size, offset);
  return content;
}

ContainerContent open_compressed_bundle(Bytes bytes) {
  const auto version = bytes.read_u16(4);
  const auto method = bytes.read_u16(6);
  if (version < 1 || version > 3 || method > 1) {
    throw Error(concat("compressed bundle of unknown version ", version, " or method ", method));
  }
  ByteRange range{.codec = method == 0 ? Codec::zlib : Codec::zstd};
  std::uint64_t size = version == 3 ? bytes.read_u64(8) : bytes.read_u32(8);
  range.decompressed_size =
      version == 3 ? bytes.read_u64(16) : bytes.read_u32(version == 2 ? 12 : 8);
  if (version == 1) {  // has no size field: it ends at the next aligned bundle
    constexpr std::uint64_t alignment = 4096;
    const auto starts_bundle = [](Format next) {
      return next == Format::bundle || next == Format::compressed_bundle;
    };
    size = alignment;
    while (size < bytes.size() && !starts_bundle(detect_format(bytes.slice_from(size))))
      size += alignment;
    size = std::min(size, bytes.size());
  }
  range.bytes = bytes.slice(0, size).slice_from(version == 1 ? 20 : version == 2 ? 24 : 32);
  return {{range}, size};
}

ContainerContent open_offload_package(Bytes bytes) {
  const auto version = bytes.read_u32(4);
  if (version != 1 && version != 2)
    throw Error(concat("offload package of unknown version ", version, "; expected 1 or 2"));
  const auto package = bytes.slice(0, bytes.read_u64(8));
  const auto entries = package.slice_from(package.read_u64(16));
  const auto entry_count = version == 1 ? 1 : package.read_u64(24);
  if (entry_count == 0) throw Error("corrupt: an offload package has no entry");
  ContainerContent content{.size = package.size()};
  for (std::uint64_t i = 0; i < entry_count; ++i) {
    const auto entry = entries.read<PackageEntry>(i * sizeof(PackageEntry));
    constexpr std::uint32_t metadata_only_flag = 1;
    if (version == 2 && (entry.flags & metadata_only_flag) != 0 && entry.image_size == 0) continue;
    content.ranges.push_back({.bytes = package.slice(entry.image_offset, entry.image_size),
                              .target = read_package_target(package, entry, version)});
  }
  return content;
}

}  // namespace assay::binary::container
