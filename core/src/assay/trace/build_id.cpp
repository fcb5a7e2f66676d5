#include <assay/trace/build_id.hpp>

#include <link.h>

#include <cstring>
#include <filesystem>
#include <span>
#include <string_view>

#include <assay/support/concat.hpp>

namespace assay::trace {
namespace {

/// The first 20 bytes of the build id in a note segment, if it has one.
std::string_view find_build_id_note(std::string_view notes, std::size_t alignment) {
  const auto align = [&](std::size_t size) { return (size + alignment - 1) & ~(alignment - 1); };
  for (ElfW(Nhdr) header{}; notes.size() >= sizeof header;) {
    std::memcpy(&header, notes.data(), sizeof header);
    const auto offset = align(sizeof header + header.n_namesz);
    if (offset + header.n_descsz > notes.size()) break;
    if (header.n_type == NT_GNU_BUILD_ID && notes.substr(sizeof header).starts_with("GNU"))
      return notes.substr(offset, std::min<std::size_t>(header.n_descsz, 20));
    notes.remove_prefix(std::min(align(offset + header.n_descsz), notes.size()));
  }
  return {};
}

int read_first_object(dl_phdr_info* object, std::size_t /*size*/, void* result) {
  constexpr std::string_view digits = "0123456789abcdef";
  for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
    if (segment.p_type != PT_NOTE) continue;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers
    const auto* const notes = reinterpret_cast<const char*>(object->dlpi_addr + segment.p_vaddr);
    const auto id = find_build_id_note({notes, segment.p_memsz}, segment.p_align == 8 ? 8 : 4);
    for (const unsigned char byte : id)
      support::append(*static_cast<std::string*>(result), digits[byte >> 4], digits[byte & 15]);
  }
  return 1;  // the first object is the executable
}

}  // namespace

std::string get_build_id() {
  std::string id;
  dl_iterate_phdr(read_first_object, &id);
  if (!id.empty()) return id;
  std::error_code error;
  const auto size = std::filesystem::file_size("/proc/self/exe", error);
  return error ? "" : support::concat(size, " bytes");
}

}  // namespace assay::trace
