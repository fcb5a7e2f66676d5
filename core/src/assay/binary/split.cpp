#include <assay/binary/split.hpp>

#include <utility>

#include <assay/binary/container/unsupported_format.hpp>

namespace assay::binary {
namespace {

/// Appends a placeholder if `range`, whose format is not supported, may contain device code.
void add_unsupported_range(const ByteRange& range, std::vector<ByteRange>& leaves) {
  auto reason = find_unread_reason(range.bytes);
  const bool is_in_device_section = !range.target.empty() && !range.bytes.is_zero_filled();
  if (reason.empty() && (range.has_binary_name || is_in_device_section)) reason = "unknown format";
  if (reason.empty()) return;
  auto& leaf = leaves.emplace_back(make_unread_range(std::string(reason)));
  leaf.target = range.target;
  leaf.member = range.member;
}

/// Splits the first item of `range`, and returns its size.
std::uint64_t split_first_item(const ByteRange& range, std::vector<ByteRange>& leaves) {
  const auto& reader = get_reader(range.format);
  if (reader.open_container == nullptr) {
    auto& image = leaves.emplace_back(range);
    if (range.is_sequence) image.bytes = range.bytes.slice(0, reader.get_image_size(range.bytes));
    return image.bytes.size();
  }
  auto content = reader.open_container(range.bytes);
  std::uint64_t total_size = 0;
  for (auto& child : content.ranges) {
    // Overlapping ranges would let a small file cause an unbounded amount of work.
    total_size += child.bytes.size();
    if (total_size > content.size)
      throw Error(support::concat("corrupt: entries of ", total_size,
                                  " bytes overlap in a container of ", content.size, " bytes"));
    if (child.target.empty()) child.target = range.target;
    if (!range.member.empty()) child.member = range.member;
    child.depth = range.depth + 1;
    split_containers(std::move(child), leaves);
  }
  return content.size;
}

}  // namespace

void split_containers(ByteRange range, std::vector<ByteRange>& leaves) {
  if (range.depth > max_nesting_depth)
    throw Error(support::concat("containers are nested more than ", max_nesting_depth, " deep"));
  if (range.codec != Codec::none || range.format != Format::unknown) {
    leaves.push_back(std::move(range));
    return;
  }
  do {
    if (range.is_sequence) {
      const auto start = range.bytes.text().find_first_not_of('\0');
      if (start == std::string_view::npos) return;
      range.bytes = range.bytes.slice_from(start);
    }
    range.format = detect_format(range.bytes);
    // Only a device section may start with zstd: elsewhere it is an ordinary compressed file.
    if (range.format == Format::unknown ||
        (range.format == Format::zstd_frame && !range.is_sequence)) {
      if (range.allows_unknown_format) return add_unsupported_range(range, leaves);
      throw Error(range.depth == 0 && !range.is_sequence
                      ? "not a 64-bit ELF file, an archive, a GPU image or a report in UTF-8"
                      : "contains device code that is corrupt or of an unknown format");
    }
    // A linker concatenates containers of these formats; no other data may follow them.
    range.is_sequence |= range.format >= Format::archive && range.format <= Format::offload_package;
    range.allows_unknown_format = false;
    range.bytes = range.bytes.slice_from(split_first_item(range, leaves));
  } while (range.is_sequence);
}

}  // namespace assay::binary
