#include <assay/binary/container/elf.hpp>

#include <gelf.h>

#include <algorithm>
#include <memory>

namespace assay::binary::container {

using support::concat;

namespace {

struct ElfDeleter {
  void operator()(Elf* elf) const { elf_end(elf); }
};
using ElfHandle = std::unique_ptr<Elf, ElfDeleter>;

void require_libelf(bool succeeded) {
  if (!succeeded) throw Error(concat("truncated or corrupt: ", elf_errmsg(-1)));
}

ElfHandle open_with_libelf(Bytes bytes) {
  [[maybe_unused]] static const auto version = elf_version(EV_CURRENT);
  ElfHandle elf(elf_memory(const_cast<char*>(bytes.data()), bytes.size()));  // libelf only reads it
  require_libelf(elf != nullptr);
  return elf;
}

}  // namespace

ElfFile::ElfFile(Bytes bytes) : m_bytes(bytes), m_header(bytes.read<Elf64_Ehdr>(0)) {
  if (m_header.e_shoff == 0) throw Error("the ELF file has no section table");
  // libelf treats a file with a truncated section table as one without sections.
  const auto table =
      bytes.slice(m_header.e_shoff, std::max<int>(m_header.e_shnum, 1) * sizeof(Elf64_Shdr));
  const auto elf = open_with_libelf(bytes);
  std::size_t count = 0;
  std::size_t names_index = 0;
  require_libelf(elf_getshdrnum(elf.get(), &count) == 0 &&
                 elf_getshdrstrndx(elf.get(), &names_index) == 0);
  if (count * sizeof(Elf64_Shdr) < table.size())
    throw Error("the section table is truncated or corrupt");

  m_sections.resize(count);
  for (std::size_t i = 0; i < count; ++i) {
    require_libelf(gelf_getshdr(elf_getscn(elf.get(), i), &m_sections[i]) != nullptr);
  }
  if (get_section(names_index).sh_type != SHT_STRTAB)
    throw Error(concat("corrupt: section ", names_index, " (e_shstrndx) is not a string table"));
  const auto names = get_content(get_section(names_index));
  for (auto& section : m_sections) section.name = names.read_string(section.sh_name);
}

const Section& ElfFile::get_section(std::uint64_t index) const {
  if (index >= m_sections.size())
    throw Error(concat("corrupt: section index ", index, " is not below the section count ",
                       m_sections.size()));
  return m_sections[index];
}

const Section* ElfFile::find_section(std::string_view name) const {
  const auto found = std::ranges::find(m_sections, name, &Section::name);
  return found == m_sections.end() ? nullptr : &*found;
}

const Section* ElfFile::find_section_by_type(std::uint32_t type) const {
  const auto found = std::ranges::find(m_sections, type, &Section::sh_type);
  return found == m_sections.end() ? nullptr : &*found;
}

std::uint64_t ElfFile::compute_size() const {
  std::uint64_t end = m_header.e_shoff + m_sections.size() * sizeof(Elf64_Shdr);
  const auto extend_to = [&](std::uint64_t offset, std::uint64_t size) {
    end = std::max(end, offset + m_bytes.slice(offset, size).size());
  };
  extend_to(m_header.e_phoff, std::uint64_t{m_header.e_phnum} * m_header.e_phentsize);
  for (const auto& section : m_sections) {
    // Some NVIDIA-specific section types, like NOBITS, occupy no space in the file.
    const bool is_vendor_specific = section.sh_type >= SHT_LOPROC && section.sh_type <= SHT_HIPROC;
    if (section.sh_type == SHT_NULL || section.sh_type == SHT_NOBITS || is_vendor_specific)
      continue;
    extend_to(section.sh_offset, section.sh_size);
  }
  return end;
}

std::vector<Bytes> ElfFile::find_notes(std::string_view owner, std::uint32_t type) const {
  std::vector<Bytes> matches;
  for (const auto& section : m_sections) {
    if (section.sh_type != SHT_NOTE) continue;
    const auto notes = get_content(section);
    for (std::uint64_t offset = 0; offset + sizeof(Elf64_Nhdr) <= notes.size();) {
      const auto note = notes.read<Elf64_Nhdr>(offset);
      const auto name = notes.slice(offset + sizeof note, note.n_namesz).text();
      offset += sizeof note + round_up(note.n_namesz, 4);
      if (note.n_type == type && name.substr(0, name.find('\0')) == owner) {
        matches.push_back(notes.slice(offset, note.n_descsz));
      }
      offset += round_up(note.n_descsz, 4);
    }
  }
  return matches;
}

const Section* SymbolTable::find_table(const ElfFile& elf) {
  const auto* table = elf.find_section_by_type(SHT_SYMTAB);
  return table != nullptr ? table : elf.find_section_by_type(SHT_DYNSYM);
}

SymbolTable::SymbolTable(const ElfFile& elf) {
  const auto* table = find_table(elf);
  if (table == nullptr) throw Error("corrupt: a device image has no symbol table");
  m_table = elf.get_content(*table);
  m_names = elf.get_content(elf.get_section(table->sh_link));
  if (const auto* extended = elf.find_section_by_type(SHT_SYMTAB_SHNDX))
    m_extended_sections = elf.get_content(*extended);
}

std::uint32_t SymbolTable::get_section_index(std::uint64_t index) const {
  const auto short_index = at(index).st_shndx;
  return short_index == SHN_XINDEX ? m_extended_sections.read_u32(4 * index) : short_index;
}

}  // namespace assay::binary::container
