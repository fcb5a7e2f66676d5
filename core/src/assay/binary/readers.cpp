#include <assay/binary/readers.hpp>

#include <assay/binary/amd/readers.hpp>
#include <assay/binary/container/containers.hpp>
#include <assay/binary/container/elf.hpp>
#include <assay/binary/intel/readers.hpp>
#include <assay/binary/nvidia/readers.hpp>
#include <assay/model/target.hpp>

namespace assay::binary {
namespace {

/// A thin archive in a pipe or in another container has no directory for its member paths.
ContainerContent open_detached_thin_archive(Bytes bytes) {
  return {{make_unread_range("thin archive that is not a file of its own")}, bytes.size()};
}

void read_placeholder(const ByteRange& image, KernelList& list) {
  const bool is_bitcode = image.format == Format::bitcode;
  list.add("", image.target.empty() ? model::unknown_target : image.target,
           is_bitcode ? CodeKind::bitcode : CodeKind::unread)
      .name = is_bitcode ? "bitcode, whose kernels cannot be listed" : image.unread_reason;
}

std::uint64_t get_elf_size(Bytes bytes) { return ElfFile(bytes).compute_size(); }
std::uint64_t get_total_size(Bytes bytes) { return bytes.size(); }

constexpr FormatReader readers[]{
    {Format::host_elf, open_host_elf},
    {Format::archive, open_archive},
    {Format::thin_archive, open_detached_thin_archive},
    {Format::bundle, open_bundle},
    {Format::compressed_bundle, open_compressed_bundle},
    {Format::offload_package, open_offload_package},
    {Format::zstd_frame, open_zstd_frame},
    {Format::fatbin, nvidia::open_fatbin},
    {Format::cubin, nullptr, nvidia::read_cubin, get_elf_size, nvidia::get_nvdisasm},
    {Format::ptx, nullptr, nvidia::read_ptx, nvidia::get_ptx_size},
    {Format::amdgpu, nullptr, amd::read_code_object, get_elf_size, amd::get_llvm_objdump},
    {Format::zebin, nullptr, intel::read_zebin, get_elf_size, intel::get_ocloc},
    {Format::spirv, nullptr, intel::read_spirv, intel::get_spirv_size},
    {Format::bitcode, nullptr, read_placeholder, get_total_size},
    {Format::unread, nullptr, read_placeholder, get_total_size},
};

}  // namespace

const FormatReader& get_reader(Format format) {
  for (const auto& reader : readers) {
    if (reader.format == format) return reader;
  }
  throw Error(support::concat("no reader for format ", static_cast<int>(format)));
}

std::vector<Kernel> read_image(const ByteRange& image) {
  KernelList list(image);
  get_reader(image.format).read_kernels(image, list);
  return std::move(list.kernels);
}

}  // namespace assay::binary
