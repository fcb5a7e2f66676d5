// NVIDIA's container. Its layout is not published; the fields are checked against cuobjdump.

#include <algorithm>
#include <set>

#include <assay/binary/nvidia/readers.hpp>

namespace assay::binary::nvidia {

using support::concat;

namespace {

struct FatbinEntry {
  std::uint16_t kind;
  std::uint16_t version;
  std::uint32_t header_size;
  std::uint64_t padded_size;
  std::uint32_t compressed_size;
  std::uint32_t options_offset;
  std::uint32_t code_version;
  std::uint32_t architecture;
  std::uint32_t name_offset;
  std::uint32_t name_size;
  std::uint64_t flags;
  std::uint64_t reserved;
  std::uint64_t decompressed_size;

  enum Kind : std::uint16_t { ptx = 1, cubin = 2, lto = 8 };
  enum Flag : std::uint64_t {
    lz4 = 0x2000,
    zstd = 0x8000,
    obfuscated = 0x10000,
    architecture_specific = 0x100000,
    family_specific = 0x200000,
  };

  bool has_flag(Flag flag) const { return (flags & flag) != 0; }
  bool is_portable_ptx() const {
    return kind == ptx && !has_flag(architecture_specific) && !has_flag(family_specific);
  }
};
static_assert(sizeof(FatbinEntry) == 64);

ByteRange make_image_range(const FatbinEntry& entry, Bytes payload) {
  using Entry = FatbinEntry;
  if (entry.kind != Entry::cubin && entry.kind != Entry::ptx && entry.kind != Entry::lto)
    return make_unread_range(concat("fatbin image of unknown kind ", entry.kind));
  const auto* prefix = entry.kind == Entry::cubin ? "sm_"
                       : entry.kind == Entry::ptx ? "compute_"
                                                  : "lto_";
  const auto* suffix = entry.has_flag(Entry::architecture_specific) ? "a"
                       : entry.has_flag(Entry::family_specific)     ? "f"
                                                                    : "";
  ByteRange range{.bytes = payload, .target = concat(prefix, entry.architecture, suffix)};
  if (entry.kind == Entry::lto || entry.has_flag(Entry::obfuscated)) {
    range.format = entry.kind == Entry::lto ? Format::bitcode : Format::unread;
    range.unread_reason = "obfuscated fatbin image";
    return range;
  }
  if (entry.kind == Entry::ptx) range.format = Format::ptx;
  if (entry.has_flag(Entry::lz4) || entry.has_flag(Entry::zstd)) {
    range.codec = entry.has_flag(Entry::zstd) ? Codec::zstd : Codec::lz4;
    range.bytes = payload.slice(0, entry.compressed_size);
    range.decompressed_size = entry.decompressed_size;
  }
  return range;
}

}  // namespace

ContainerContent open_fatbin(Bytes bytes) {
  const auto header_size = bytes.read_u16(6);
  if (header_size < 16)
    throw Error(concat("corrupt fatbin header: size ", header_size, ", expected at least 16"));
  const auto body = bytes.slice(header_size, bytes.read_u64(8));

  std::vector<std::pair<FatbinEntry, Bytes>> entries;
  std::set<std::uint32_t> cubin_architectures;
  Count ptx_architecture;
  for (std::uint64_t offset = 0; offset < body.size();) {
    const auto entry = body.read<FatbinEntry>(offset);
    if (entry.header_size < sizeof entry)
      throw Error(concat("corrupt fatbin entry: header size ", entry.header_size,
                         ", expected at least ", sizeof entry));
    entries.emplace_back(entry, body.slice(offset + entry.header_size, entry.padded_size));
    offset += entry.header_size + entry.padded_size;
    if (entry.kind == FatbinEntry::cubin) cubin_architectures.insert(entry.architecture);
    if (entry.is_portable_ptx() && (!ptx_architecture || entry.architecture < ptx_architecture))
      ptx_architecture = entry.architecture;
  }

  ContainerContent content{.size = header_size + body.size()};
  for (const auto& [entry, payload] : entries) {
    // Redundant PTX has the same kernels as a cubin, whose rows record it in ptx_architecture.
    const bool is_redundant_ptx =
        entry.is_portable_ptx()
            ? cubin_architectures.lower_bound(entry.architecture) != cubin_architectures.end()
            : entry.kind == FatbinEntry::ptx && cubin_architectures.contains(entry.architecture);
    if (is_redundant_ptx) continue;
    auto& range = content.ranges.emplace_back(make_image_range(entry, payload));
    if (entry.kind == FatbinEntry::cubin) range.ptx_architecture = ptx_architecture;
  }
  return content;
}

}  // namespace assay::binary::nvidia
