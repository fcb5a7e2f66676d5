#pragma once

#include <elf.h>

#include <string_view>
#include <vector>

#include <assay/binary/container/bytes.hpp>

namespace assay::binary::container {

struct Section : Elf64_Shdr {
  std::string_view name;
};

/// The headers of a 64-bit, little-endian ELF file in memory.
class ElfFile {
 public:
  /// `bytes` may extend past the end of the file.
  explicit ElfFile(Bytes bytes);

  const Elf64_Ehdr& get_header() const { return m_header; }
  const std::vector<Section>& get_sections() const { return m_sections; }
  const Section& get_section(std::uint64_t index) const;
  /// Returns the first section named `name`, or null.
  const Section* find_section(std::string_view name) const;
  /// Returns the first section whose sh_type is `type`, or null.
  const Section* find_section_by_type(std::uint32_t type) const;
  Bytes get_content(const Section& section) const {
    return m_bytes.slice(section.sh_offset, section.sh_size);
  }

  /// Returns the size of the file: the largest end offset of a section or header table.
  std::uint64_t compute_size() const;

  /// Returns the content of every note with this owner and type.
  std::vector<Bytes> find_notes(std::string_view owner, std::uint32_t type) const;

 private:
  Bytes m_bytes;
  Elf64_Ehdr m_header;
  std::vector<Section> m_sections;
};

/// The full symbol table of an ELF file, or the dynamic one if it was stripped.
class SymbolTable {
 public:
  /// Throws Error if `elf` has no symbol table.
  explicit SymbolTable(const ElfFile& elf);

  /// Returns null if `elf` has no symbol table.
  static const Section* find_table(const ElfFile& elf);

  std::uint64_t size() const { return m_table.size() / sizeof(Elf64_Sym); }
  Elf64_Sym at(std::uint64_t index) const {
    return m_table.read<Elf64_Sym>(index * sizeof(Elf64_Sym));
  }
  std::string_view get_name(std::uint64_t index) const {
    return m_names.read_string(at(index).st_name);
  }
  bool is_function(std::uint64_t index) const {
    return ELF64_ST_TYPE(at(index).st_info) == STT_FUNC;
  }
  /// Returns the index of the symbol's section; 0 if it is undefined.
  std::uint32_t get_section_index(std::uint64_t index) const;

 private:
  Bytes m_table;
  Bytes m_names;
  Bytes m_extended_sections;
};

}  // namespace assay::binary::container
