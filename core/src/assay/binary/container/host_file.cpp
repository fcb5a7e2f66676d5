// The containers that a host compiler, linker and archiver produce.

#include <algorithm>

#include <assay/binary/container/archive.hpp>
#include <assay/binary/container/containers.hpp>
#include <assay/binary/container/elf.hpp>
#include <assay/binary/container/unsupported_format.hpp>

namespace assay::binary::container {

using support::concat;

namespace {

constexpr std::string_view bundle_section_prefix = "__CLANG_OFFLOAD_BUNDLE__";

/// Whether `predicate(name, is_defined)` is true for any symbol.
template <class Predicate>
bool has_symbol(const ElfFile& elf, Predicate predicate) {
  if (SymbolTable::find_table(elf) == nullptr) return false;
  const SymbolTable symbols(elf);
  for (std::uint64_t i = 0; i < symbols.size(); ++i) {
    if (predicate(symbols.get_name(i), symbols.get_section_index(i) != SHN_UNDEF)) return true;
  }
  return false;
}

/// Once nvlink has run, relocatable code is only its input. nvlink defines the registration
/// function that each relocatable object calls, so an undefined one marks code that it did not see.
bool is_device_linked(const ElfFile& elf) {
  return elf.find_section(".nv_fatbin") != nullptr &&
         !has_symbol(elf, [](std::string_view name, bool is_defined) {
           return !is_defined && name.starts_with("__cudaRegisterLinkedBinary");
         });
}

bool is_device_section_name(std::string_view name) {
  if (name.starts_with(bundle_section_prefix))
    return !name.substr(bundle_section_prefix.size()).starts_with("host-");
  return name == ".nv_fatbin" || name == "__nv_relfatbin" || name == ".hip_fatbin" ||
         name == ".llvm.offloading";
}

/// `objcopy --only-keep-debug` keeps the headers of all loaded sections, and none of their content.
bool is_debug_file(const ElfFile& elf) {
  const auto* text = elf.find_section(".text");
  return text != nullptr && text->sh_type == SHT_NOBITS;
}

/// GCC compresses its intermediate code, a fatbin included, but not the symbol table.
bool has_lto_device_code(const ElfFile& elf) {
  bool has_lto_code = false;
  bool has_symbol_table = false;
  for (const auto& section : elf.get_sections()) {
    has_lto_code |= section.name.starts_with(".gnu.lto_");
    if (!section.name.starts_with(".gnu.lto_.symtab")) continue;
    has_symbol_table = true;
    const auto table = elf.get_content(section);
    if (table.contains("__cudaRegister") || table.contains("__hipRegister") ||
        table.contains("cuModuleLoad") || table.contains("cuLibraryLoad") ||
        table.contains("hipModuleLoad"))
      return true;
  }
  return has_lto_code && !has_symbol_table;
}

/// A fat LTO object also has its device code in ordinary sections.
bool is_slim_lto_object(const ElfFile& elf) {
  return has_symbol(elf, [](std::string_view name, bool) { return name == "__gnu_lto_slim"; });
}

/// Whether `data` contains a fatbin or a device ELF image, as `bin2c` embeds them.
bool embeds_device_image(Bytes data) {
  using namespace std::string_view_literals;
  for (const auto magic : {"\x50\xed\x55\xba\1\0\x10\0"sv, "\177ELF\2\1\1"sv}) {
    for (auto rest = data.find(magic); rest.size() >= sizeof(Elf64_Ehdr);
         rest = rest.slice_from(magic.size()).find(magic)) {
      const auto format = detect_format(rest);
      if (format == Format::fatbin ? rest.read_u64(8) > 0 && rest.read_u64(8) < rest.size()
                                   : format != Format::host_elf && format != Format::unknown)
        return true;
    }
  }
  return false;
}

/// Returns the placeholder reason for device code outside the device sections, or an empty string
/// if there is no such code.
std::string find_code_outside_device_sections(const ElfFile& elf, bool has_device_sections) {
  if (has_lto_device_code(elf) && (!has_device_sections || is_slim_lto_object(elf)))
    return "GCC LTO object; scan the linked program";
  if ((elf.get_header().e_machine == EM_NONE || elf.get_header().e_type >= ET_LOOS) &&
      !has_device_sections)
    return "ELF container of an unsupported kind, such as Intel's patch-token format";
  for (const auto& section : elf.get_sections()) {
    const auto name = section.name;
    if (name.starts_with(".gnu.offload_lto_") ||
        (name == ".gnu.offload_funcs" && section.sh_size > 0))
      return "GCC offload code";
    if (!has_device_sections &&
        (name == ".nvFatBinSegment" || name == ".hipFatBinSegment" || name == ".tgtimg"))
      return concat("section ", name, " registers device code that is not in the file");
    const bool is_data = section.sh_type == SHT_PROGBITS && !is_device_section_name(name) &&
                         (section.sh_flags & (SHF_ALLOC | SHF_EXECINSTR)) == SHF_ALLOC;
    if (is_data && embeds_device_image(elf.get_content(section)))
      return concat("device image embedded as data in section ", name);
  }
  return {};
}

ByteRange make_section_range(const ElfFile& elf, const Section& section) {
  ByteRange range{.is_sequence = true};
  if (section.sh_type == SHT_NOBITS) {
    range = make_unread_range(concat("section ", section.name, " has no content"));
  } else if ((section.sh_flags & SHF_COMPRESSED) != 0) {
    range = make_unread_range(concat("section ", section.name, " is compressed"));
  } else {
    range.bytes = elf.get_content(section);
  }
  if (section.name.starts_with(bundle_section_prefix))
    range.target = parse_bundle_target(section.name.substr(bundle_section_prefix.size()));
  return range;
}

}  // namespace

ContainerContent open_host_elf(Bytes bytes) {
  const ElfFile elf(bytes);
  ContainerContent content{.size = elf.compute_size()};
  if (is_debug_file(elf)) return content;
  auto& ranges = content.ranges;
  const bool skips_relocatable_code =
      elf.find_section("__nv_relfatbin") != nullptr && is_device_linked(elf);
  for (const auto& section : elf.get_sections()) {
    if (!is_device_section_name(section.name) ||
        (skips_relocatable_code && section.name == "__nv_relfatbin"))
      continue;
    auto range = make_section_range(elf, section);
    if (range.format == Format::unread || !range.bytes.is_zero_filled())
      ranges.push_back(std::move(range));
  }
  if (auto reason = find_code_outside_device_sections(elf, !ranges.empty()); !reason.empty())
    ranges.push_back(make_unread_range(std::move(reason)));
  return content;
}

ContainerContent open_archive(Bytes bytes) {
  auto archive = parse_archive(bytes);
  ContainerContent content{.size = archive.size};
  // ocloc packs one zebin for each device, with padding and the SPIR-V of the same kernels.
  const bool has_zebin = std::ranges::any_of(archive.members, [](const ArchiveMember& member) {
    return detect_format(member.bytes) == Format::zebin;
  });
  for (auto& member : archive.members) {
    const bool has_binary_name = has_binary_extension(member.name);
    const bool is_ocloc_extra = member.name.starts_with("pad_") || member.name == "generic_ir";
    if (has_zebin && is_ocloc_extra && !has_binary_name) continue;
    content.ranges.push_back({.bytes = member.bytes,
                              .member = std::move(member.name),
                              .allows_unknown_format = true,
                              .has_binary_name = has_binary_name});
  }
  return content;
}

}  // namespace assay::binary::container
