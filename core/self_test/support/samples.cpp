#include "samples.hpp"

#include <lz4.h>
#include <zlib.h>
#include <zstd.h>

#include <cstring>

namespace assay::samples {
namespace {

using U16 = std::uint16_t;
using U32 = std::uint32_t;
using U64 = std::uint64_t;

template <class... Values>
std::string to_bytes(const Values&... values) {
  std::string bytes;
  (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
  return bytes;
}

std::string pad_to_multiple(std::string text, std::size_t alignment, char filler = '\0') {
  return text.append((alignment - text.size() % alignment) % alignment, filler);
}

std::string compress_content(const std::string& content, Compression compression) {
  if (compression == Compression::none) return content;
  std::string output(2 * content.size() + 100, '\0');
  uLongf size = output.size();
  if (compression == Compression::zstd)
    size = ZSTD_compress(output.data(), size, content.data(), content.size(), 1);
  if (compression == Compression::lz4)
    size = LZ4_compress_default(content.data(), output.data(), int(content.size()), int(size));
  if (compression == Compression::zlib) {
    compress(reinterpret_cast<Bytef*>(output.data()), &size,
             reinterpret_cast<const Bytef*>(content.data()), content.size());
  }
  return output.substr(0, size);
}

std::string make_note(const std::string& owner, U32 type, const std::string& content) {
  return to_bytes(U32(owner.size() + 1), U32(content.size()), type) +
         pad_to_multiple(owner + '\0', 4) + pad_to_multiple(content, 4);
}

struct SampleSymbol {
  std::string name;
  int type = STT_FUNC;
  bool is_kernel = false;
  U16 section = 1;
  U64 offset = 0;
  U64 size = 0;
};

/// Appends a symbol table and its string table. Symbols are numbered from 1.
void append_symbol_table(std::vector<SampleSection>& sections,
                         const std::vector<SampleSymbol>& symbols) {
  auto table = to_bytes(Elf64_Sym{});
  std::string names(1, '\0');
  for (const auto& symbol : symbols) {
    table += to_bytes(Elf64_Sym{
        U32(names.size()), std::uint8_t(ELF64_ST_INFO(STB_GLOBAL, symbol.type)),
        std::uint8_t(symbol.is_kernel ? 0x10 : 0), symbol.section, symbol.offset, symbol.size});
    names += symbol.name + '\0';
  }
  sections.push_back({".symtab", table, SHT_SYMTAB, 0, U32(sections.size() + 2)});
  sections.push_back({".strtab", names, SHT_STRTAB});
}

std::string make_archive_header(const std::string& name, std::size_t size) {
  return pad_to_multiple(name, 48, ' ') + pad_to_multiple(std::to_string(size), 10, ' ') + "`\n";
}

std::string pack_string(const std::string& text) { return char(0xa0 + text.size()) + text; }

/// The metadata of one kernel for gfx90a.
std::string make_amd_metadata(const std::string& symbol,
                              const std::vector<std::pair<std::string, U16>>& metrics) {
  auto metadata = '\x82' + pack_string("amdhsa.target") + pack_string("amdgcn-amd-amdhsa--gfx90a") +
                  pack_string("amdhsa.kernels") + '\x91' + char(0x82 + metrics.size()) +
                  pack_string(".name") + pack_string(symbol) + pack_string(".symbol") +
                  pack_string(symbol + ".kd");
  for (const auto& [key, value] : metrics)
    metadata += pack_string(key) + '\xcd' + char(value >> 8) + char(value);
  return metadata;
}

std::string make_amd_elf(const std::vector<std::string>& kernels,
                         const std::vector<std::string>& metadata, U32 instruction) {
  std::vector<SampleSection> sections{{".text", to_bytes(instruction)}, {".note", "", SHT_NOTE}};
  for (const auto& content : metadata) sections[1].content += make_note("AMDGPU", 32, content);
  std::vector<SampleSymbol> symbols;
  for (const auto& kernel : kernels) {
    symbols.push_back({.name = kernel, .size = sizeof instruction});
    symbols.push_back({.name = kernel + ".kd", .type = STT_OBJECT});
  }
  append_symbol_table(sections, symbols);
  return make_elf(EM_AMDGPU, sections);
}

}  // namespace

std::string make_elf(U16 machine, const std::vector<SampleSection>& sections, U32 flags) {
  std::string body;
  std::string names(1, '\0');
  auto table = to_bytes(Elf64_Shdr{});
  const auto add_section = [&](U32 name, const SampleSection& section) {
    table +=
        to_bytes(Elf64_Shdr{name, section.type, section.flags, 0, sizeof(Elf64_Ehdr) + body.size(),
                            section.content.size(), section.link, section.info, 1, 0});
    if (section.type != SHT_NOBITS) body += pad_to_multiple(section.content, 8);
  };
  for (const auto& section : sections) {
    add_section(names.size(), section);
    names += section.name + '\0';
  }
  add_section(0, {"", names, SHT_STRTAB});
  const U16 count = sections.size() + 2;
  Elf64_Ehdr header{{},
                    ET_EXEC,
                    machine,
                    EV_CURRENT,
                    0,
                    0,
                    sizeof header + body.size(),
                    flags,
                    sizeof header,
                    0,
                    0,
                    sizeof(Elf64_Shdr),
                    count,
                    U16(count - 1)};
  std::memcpy(header.e_ident, ELFMAG "\2\1\1\0\10", 9);
  return to_bytes(header) + body + table;
}

std::string make_host_object(const std::string& section, const std::string& content) {
  return make_elf(EM_X86_64, {{section, content}});
}

std::string make_archive(const std::vector<std::pair<std::string, std::string>>& members) {
  std::string bytes = "!<arch>\n";
  for (const auto& [name, content] : members) {
    bytes += make_archive_header(name + "/", content.size()) + pad_to_multiple(content, 2, '\n');
  }
  return bytes;
}

std::string make_thin_archive(const std::vector<std::string>& paths) {
  std::string names;
  std::string headers;
  for (const auto& path : paths) {
    headers += make_archive_header('/' + std::to_string(names.size()), 1000);
    names += path + "/\n";
  }
  return "!<thin>\n" + make_archive_header("//", names.size()) + pad_to_multiple(names, 2, '\n') +
         headers;
}

std::string make_object_with_symbol(std::vector<SampleSection> sections,
                                    const std::string& symbol) {
  append_symbol_table(sections, {{.name = symbol, .section = SHN_UNDEF}});
  return make_elf(EM_X86_64, sections);
}

std::string make_cubin(const CudaKernel& kernel) {
  const auto make_attribute = [](int id, const std::string& value) {
    return to_bytes(U16(id << 8 | 4), U16(value.size())) + value;
  };
  std::string code;
  for (const auto instruction : kernel.instructions) code += to_bytes(instruction, U64(0));
  std::vector<SampleSection> sections{
      {".text." + kernel.symbol, pad_to_multiple(code + '\0', 128)}};
  std::vector<SampleSymbol> symbols{{.name = kernel.symbol, .is_kernel = true}};
  for (const auto offset : kernel.subroutine_offsets)
    symbols.push_back({.name = "$k$subroutine", .offset = offset});
  append_symbol_table(sections, symbols);
  sections.push_back({".nv.constant0.k", "", SHT_PROGBITS, 1});
  const auto stack = to_bytes(1, kernel.stack_bytes);
  sections.push_back({".nv.info", make_attribute(0x2f, to_bytes(1, kernel.registers)) +
                                      make_attribute(0x11, stack) + make_attribute(0x12, stack)});
  sections.push_back({".nv.info.k",
                      make_attribute(0x37, to_bytes(kernel.toolkit)) +
                          (kernel.spills ? make_attribute(0x55, to_bytes(1, 16)) : ""),
                      SHT_LOPROC, 1});
  sections.push_back({".nv.shared.k", std::string(1824, '\0'), SHT_NOBITS, 1});
  sections.push_back({".nv.callgraph", to_bytes(0, -1, 0, -2, 0, -3, 0, -4)});
  return make_elf(EM_CUDA, sections, kernel.architecture << 8);
}

std::string make_fatbin(const std::vector<FatbinImage>& images) {
  std::string body;
  for (const auto& image : images) {
    const auto compressed = compress_content(image.content, image.compression);
    const U64 flags = image.compression == Compression::lz4    ? 0x2000
                      : image.compression == Compression::zstd ? 0x8000
                                                               : 0;
    body += to_bytes(image.kind, U16(0x101), 64, pad_to_multiple(compressed, 8).size(),
                     U32(compressed.size()), 0, 0, image.architecture, U64(0), flags, U64(0),
                     flags != 0 ? image.content.size() : 0) +
            pad_to_multiple(compressed, 8);
  }
  return to_bytes(0xba55ed50, U16(1), U16(16), body.size()) + body;
}

std::string make_ptx() {
  return "// .entry comment(\n.version 8.0\n.target sm_100\n.visible .entry _Z4fluxPd(\n)\n{\n}\n";
}

std::string make_amd_code_object(int spilled_registers, bool calls) {
  const auto metadata = make_amd_metadata("flux", {{".vgpr_count", 24},
                                                   {".vgpr_spill_count", U16(spilled_registers)},
                                                   {".private_segment_fixed_size", 16},
                                                   {".group_segment_fixed_size", 0},
                                                   {".wavefront_size", 64}});
  return make_amd_elf({"flux"}, {metadata}, calls ? 0xbe9e1e04 : 0xbf810000);
}

std::string make_amd_code_object_with_note(const std::string& note) {
  return make_amd_elf({"flux"}, {note}, 0);
}

std::string make_linked_amd_code_object(const std::vector<std::string>& symbols,
                                        std::size_t note_count,
                                        const std::vector<std::pair<std::string, U16>>& metrics) {
  std::vector<std::string> metadata(note_count);
  for (std::size_t i = 0; i < note_count; ++i)
    metadata[i] = make_amd_metadata(symbols.at(i), metrics);
  return make_amd_elf(symbols, metadata, 0);
}

std::string make_bundle(const std::string& code) {
  const std::string id = "hipv4-amdgcn-amd-amdhsa--gfx90a";
  return pad_to_multiple(
             "__CLANG_OFFLOAD_BUNDLE__" + to_bytes(U64(1), U64(128), code.size(), id.size()) + id,
             128) +
         code;
}

std::string make_compressed_bundle(const std::string& content, int version,
                                   Compression compression) {
  const auto compressed = compress_content(content, compression);
  const auto sizes = version == 1   ? to_bytes(U32(content.size()))
                     : version == 2 ? to_bytes(U32(24 + compressed.size()), U32(content.size()))
                                    : to_bytes(32 + compressed.size(), content.size());
  return "CCOB" + to_bytes(U16(version), U16(compression == Compression::zstd)) + sizes +
         to_bytes(U64(0)) + compressed;
}

std::string make_offload_package(const std::string& code) {
  const auto strings = pad_to_multiple(std::string("arch\0gfx90a", 11), 16);
  return to_bytes(0xad10ff10, 1, 104 + code.size(), U64(32), U64(40), U64(0), U64(72), U64(1),
                  U64(104), code.size(), U64(88), U64(93)) +
         strings + code;
}

std::string make_offload_package_v2(const std::vector<std::string>& images) {
  const U64 strings_offset = 32 + 40 * images.size();
  const auto text_offset = strings_offset + 2 * 24;
  const std::string text("triple\0amdgcn\0arch\0gfx90a", 25);
  auto body =
      to_bytes(text_offset, text_offset + 7, U64(6), text_offset + 14, text_offset + 19, U64(6)) +
      text;
  std::string entries;
  for (const auto& image : images) {
    entries += to_bytes(0, U32(image.empty()), strings_offset, U64(2), strings_offset + body.size(),
                        image.size());
    body += image;
  }
  return to_bytes(0xad10ff10, 2, strings_offset + body.size(), U64(32), images.size()) + entries +
         body;
}

std::string make_zebin(const std::string& yaml) {
  return make_elf(
      205,
      {{".text.flux", std::string(64, '\0')},
       {".ze_info",
        "kernels:\n- name: flux\n  execution_env:\n    grf_count: 128\n    simd_size: 16\n" + yaml},
       {".note.intelgt.compat", make_note("IntelGT", 6, to_bytes(0x030f0007)), SHT_NOTE}});
}

std::string make_spirv() {
  return to_bytes(0x07230203, 0x10000, 0, 9, 0, 3 << 16 | 14, 2, 2, 5 << 16 | 15, 6, 1) +
         pad_to_multiple("flux", 8) + to_bytes(5 << 16 | 54, 2, 1, 0, 3, 1 << 16 | 56);
}

std::vector<std::pair<std::string, std::string>> make_all_formats() {
  using enum Compression;
  const auto hip = make_bundle(make_amd_code_object());
  const std::string sycl = "__CLANG_OFFLOAD_BUNDLE__sycl-spir64_gen";
  return {
      {"cubin", make_cubin()},
      {"fatbin", make_fatbin({{make_cubin()}})},
      {"fatbin_lz4", make_fatbin({{make_cubin(), lz4}})},
      {"cuda_object", make_host_object(".nv_fatbin", make_fatbin({{make_cubin(), zstd}}))},
      {"cuda_archive",
       make_archive({{"a.o", make_host_object("__nv_relfatbin", make_fatbin({{make_cubin()}}))}})},
      {"ptx_fatbin", make_fatbin({{make_ptx(), none, 100, 1}})},
      {"make_amd_code_object", make_amd_code_object()},
      {"bundle", hip},
      {"bundle_1_zlib", make_compressed_bundle(hip, 1, zlib)},
      {"bundle_2_zstd", make_compressed_bundle(hip, 2, zstd)},
      {"hip_object", make_host_object(".hip_fatbin", make_compressed_bundle(hip, 3, zstd) + '\0')},
      {"package", make_offload_package(make_amd_code_object())},
      {"package_2", make_offload_package_v2({"", make_amd_code_object()})},
      {"spirv", make_spirv()},
      {"zebin", make_zebin("    spill_size: 64\n  payload_arguments:\n  - {offset: 0, size: 8}\n")},
      {"sycl_object",
       make_host_object(sycl + "_image",
                        make_host_object(sycl, compress_content(make_zebin(), zstd)))},
      {"spirv_object", make_host_object(sycl, make_spirv())}};
}

}  // namespace assay::samples
