// libelf reads neither thin archives nor BSD member names, and shortens a truncated member.

#include <assay/binary/container/archive.hpp>

#include <ar.h>

#include <algorithm>
#include <charconv>

namespace assay::binary::container {
namespace {

std::uint64_t parse_header_number(std::string_view field) {
  std::uint64_t value = 0;
  if (std::from_chars(field.data(), field.data() + field.size(), value).ec != std::errc())
    throw Error("corrupt archive: a member's size or name offset is not a number");
  return value;
}

/// Returns the largest member offset in a symbol index, whose integers are big-endian.
std::uint64_t find_max_member_offset(Bytes index, std::uint64_t integer_bytes) {
  const auto read_integer = [&](std::uint64_t position) {
    std::uint64_t value = 0;
    for (const char byte : index.slice(position * integer_bytes, integer_bytes).text())
      value = value << 8 | static_cast<std::uint8_t>(byte);
    return value;
  };
  std::uint64_t max_offset = 0;
  for (auto position = read_integer(0); position > 0; --position)
    max_offset = std::max(max_offset, read_integer(position));
  return max_offset;
}

ArchiveMember make_member(std::string_view name, Bytes content, Bytes long_names) {
  if (name.starts_with("#1/")) {  // BSD: the name precedes the content
    const auto name_size = parse_header_number(name.substr(3));
    name = content.slice(0, name_size).text();
    name = name.substr(0, name.find('\0'));
    content = content.slice_from(name_size);
  } else if (name.starts_with('/')) {
    name =
        long_names.slice_from(parse_header_number(name.substr(1))).text().substr(0, max_path_bytes);
    name = name.substr(0, name.find('\n'));
  }
  if (name.ends_with('/')) name.remove_suffix(1);
  return {std::string(name), content};
}

}  // namespace

Archive parse_archive(Bytes bytes) {
  const bool is_thin = bytes.text().starts_with(thin_archive_magic);
  Archive archive{.size = SARMAG};
  Bytes long_names;
  std::uint64_t max_member_offset = 0;
  while (archive.size < bytes.size()) {
    const auto header = bytes.text().substr(archive.size, sizeof(ar_hdr));
    if (header.size() < sizeof(ar_hdr) || !header.ends_with(ARFMAG)) break;
    auto name = header.substr(0, sizeof(ar_hdr::ar_name));
    name = name.substr(0, name.find_last_not_of(' ') + 1);
    const bool is_index = name == "/" || name == "/SYM64/";
    const bool is_stored = !is_thin || is_index || name == "//";
    const auto size =
        parse_header_number(header.substr(offsetof(ar_hdr, ar_size), sizeof(ar_hdr::ar_size)));
    const auto content = bytes.slice(archive.size + sizeof(ar_hdr), is_stored ? size : 0);
    if (is_index) {
      max_member_offset = find_max_member_offset(content, name == "/" ? 4 : 8);
    } else if (name == "//") {
      long_names = content;
    } else {
      archive.members.push_back(make_member(name, content, long_names));
    }
    archive.size += sizeof(ar_hdr) + round_up(content.size(), 2);
  }
  archive.size = std::min(archive.size, bytes.size());
  if (max_member_offset >= archive.size) {
    throw Error(
        support::concat("truncated or corrupt: the archive's index lists a member at offset ",
                        max_member_offset, ", but its members end at ", archive.size));
  }
  if (is_thin && archive.size < bytes.size())
    throw Error(support::concat("truncated or corrupt: no member header at offset ", archive.size));
  return archive;
}

}  // namespace assay::binary::container
