#include <assay/binary/container/elf.hpp>
#include <assay/binary/intel/readers.hpp>

namespace assay::binary::intel {

using support::concat;

namespace {

/// ocloc writes a file named after each section, and Kokkos's symbols are too long for that.
/// Returns a copy of `image` with a new section table, in which section i's code is `.text.i`.
std::string shorten_section_names(const ElfFile& elf, Bytes image) {
  std::string names(1, '\0');
  std::vector<Elf64_Shdr> table(2);
  for (std::size_t i = 0; i < elf.get_sections().size(); ++i) {
    const auto& section = elf.get_section(i);
    const bool is_code = section.name.starts_with(".text");
    if (!is_code && section.name != ".note.intelgt.compat") continue;
    table.emplace_back(section).sh_name = names.size();
    support::append(names, is_code ? concat(".text.", i) : std::string(section.name), '\0');
  }
  names.resize(round_up(image.size() + names.size(), 8) - image.size());
  table[1] = {.sh_type = SHT_STRTAB, .sh_offset = image.size(), .sh_size = names.size()};
  auto header = elf.get_header();
  header.e_shoff = image.size() + names.size();
  header.e_shnum = table.size();
  header.e_shstrndx = 1;
  using View = std::string_view;
  return concat(View(reinterpret_cast<const char*>(&header), sizeof header),
                image.slice_from(sizeof header).text(), names,
                View(reinterpret_cast<const char*>(table.data()), table.size() * sizeof table[0]));
}

void disassemble_zebin(std::string_view image, const ListingVisitor& visit) {
  const ElfFile elf{Bytes(image)};
  const DisassemblyDirectory directory(shorten_section_names(elf, Bytes(image)));
  directory.run_tool("ASSAY_OCLOC", {"ocloc"},
                     {"disasm", "-file", directory.get_image_path(), "-dump", directory / ""});
  for (std::size_t i = 0; i < elf.get_sections().size(); ++i) {
    const auto name = elf.get_section(i).name;
    if (!name.starts_with(".text")) continue;
    DisassemblyDirectory::read_listing(
        directory / concat(".text.", i, ".asm"),
        std::string(name.starts_with(".text.") ? name.substr(6) : name),
        [](std::string_view) { return std::string_view(); }, visit);
  }
}

}  // namespace

const Disassembler& get_ocloc() {
  static const Disassembler disassembler{.disassemble = disassemble_zebin,
                                         .atomic = {"; atomic_"},
                                         .compare_swap = {"atomic_icas", "atomic_fcas"},
                                         .exchange = {"atomic_store"},
                                         .fence = {"; fence."},
                                         .call = {" call ", " calla "},
                                         .undecoded = {"??"}};
  return disassembler;
}

}  // namespace assay::binary::intel
