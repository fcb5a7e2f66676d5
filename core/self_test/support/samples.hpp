#pragma once

// Small binaries of each format, built in memory. binary/cross/ tests the readers on the output of
// real compilers.

#include <elf.h>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace assay::samples {

struct SampleSection {
  std::string name;
  std::string content;
  std::uint32_t type = SHT_PROGBITS;
  std::uint32_t info = 0;
  std::uint32_t link = 0;
  std::uint64_t flags = 0;
};

/// Sections are numbered from 1.
std::string make_elf(std::uint16_t machine, const std::vector<SampleSection>& sections,
                     std::uint32_t flags = 0);
std::string make_host_object(const std::string& section, const std::string& content);
std::string make_archive(const std::vector<std::pair<std::string, std::string>>& members);

/// A GNU thin archive that refers to `paths`.
std::string make_thin_archive(const std::vector<std::string>& paths);
/// A host object with `sections` and one undefined symbol.
std::string make_object_with_symbol(std::vector<SampleSection> sections, const std::string& symbol);

struct CudaKernel {
  std::string symbol = "_Z4fluxPd";
  std::uint32_t registers = 32;
  std::uint32_t stack_bytes = 0;
  bool spills = false;
  std::uint32_t toolkit = 130;
  std::uint32_t architecture = 90;
  std::vector<std::uint64_t> instructions;  ///< the low 64 bits of each
  std::vector<std::uint64_t> subroutine_offsets;
};

/// A cubin with one kernel, which has 800 bytes of shared memory.
std::string make_cubin(const CudaKernel& kernel = {});

enum class Compression { none, lz4, zstd, zlib };

struct FatbinImage {
  std::string content;
  Compression compression = Compression::none;
  std::uint32_t architecture = 90;
  std::uint16_t kind = 2;  ///< 1 for PTX, 8 for LTO code
};

std::string make_fatbin(const std::vector<FatbinImage>& images);
std::string make_ptx();

/// The kernel `flux` for gfx90a, with 24 registers and 16 private bytes.
std::string make_amd_code_object(int spilled_registers = 0, bool calls = false);
std::string make_amd_code_object_with_note(const std::string& note);
/// One kernel for each of `symbols`, of which the first `note_count` have a metadata note each.
/// `metrics` are further entries of each kernel's metadata.
std::string make_linked_amd_code_object(
    const std::vector<std::string>& symbols, std::size_t note_count,
    const std::vector<std::pair<std::string, std::uint16_t>>& metrics = {});
std::string make_bundle(const std::string& code);
std::string make_compressed_bundle(const std::string& content, int version,
                                   Compression compression);
std::string make_offload_package(const std::string& code);
/// One entry for gfx90a for each of `images`. An empty image gives a metadata-only entry.
std::string make_offload_package_v2(const std::vector<std::string>& images);

/// The kernel `flux` for pvc, with 16 lanes. `yaml` is appended to its `execution_env`.
std::string make_zebin(const std::string& yaml = "");
std::string make_spirv();

/// One file of each format and compression, as pairs of name and content. Each contains one kernel.
std::vector<std::pair<std::string, std::string>> make_all_formats();

}  // namespace assay::samples
