#include <assay/binary/container/format.hpp>

#include <elf.h>

#include <algorithm>
#include <array>
#include <utility>

#include <assay/binary/container/archive.hpp>

namespace assay::binary::container {
namespace {

Format detect_elf_format(Bytes bytes) {
  constexpr std::uint16_t intel_gt = 205;
  if (bytes.size() < sizeof(Elf64_Ehdr))
    return Format::host_elf;  // whose reader reports truncation
  const auto header = bytes.read<Elf64_Ehdr>(0);
  if (header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_ident[EI_DATA] != ELFDATA2LSB ||
      header.e_type == ET_CORE) {
    return Format::unknown;
  }
  if (header.e_machine == EM_CUDA) return Format::cubin;
  if (header.e_machine == EM_AMDGPU) return Format::amdgpu;
  constexpr std::uint16_t zebin_executable = 0xff12;  // older zebins have no e_machine
  return header.e_machine == intel_gt || header.e_type == zebin_executable ? Format::zebin
                                                                           : Format::host_elf;
}

bool starts_like_ptx(std::string_view text) {
  for (text = text.substr(0, 4096); !text.empty();) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    if (!text.starts_with("//")) break;
    text.remove_prefix(std::min(text.find('\n'), text.size()));
  }
  return text.starts_with(".version") && text.find(".target") != text.npos;
}

}  // namespace

Format detect_format(Bytes bytes) {
  constexpr std::array<std::pair<std::string_view, Format>, 10> magics{{
      {"!<arch>\n", Format::archive},
      {thin_archive_magic, Format::thin_archive},
      {"\x50\xed\x55\xba", Format::fatbin},
      {"__CLANG_OFFLOAD_BUNDLE__", Format::bundle},
      {"CCOB", Format::compressed_bundle},
      {"\x10\xff\x10\xad", Format::offload_package},
      {"\x28\xb5\x2f\xfd", Format::zstd_frame},
      {"\x03\x02\x23\x07", Format::spirv},
      {"BC\xc0\xde", Format::bitcode},
      {"\xde\xc0\x17\x0b", Format::bitcode},
  }};
  if (bytes.text().starts_with(ELFMAG)) return detect_elf_format(bytes);
  for (const auto& [magic, format] : magics) {
    if (bytes.text().starts_with(magic)) return format;
  }
  return starts_like_ptx(bytes.text()) ? Format::ptx : Format::unknown;
}

}  // namespace assay::binary::container
