#pragma once

#include <vector>

#include <assay/binary/container/disassembler.hpp>
#include <assay/binary/container/kernel_list.hpp>

namespace assay::binary {

using namespace container;

/// The functions that read one format. A container has only `open_container`.
struct FormatReader {
  Format format;
  ContainerContent (*open_container)(Bytes bytes) = nullptr;
  void (*read_kernels)(const ByteRange& image, KernelList& list) = nullptr;
  /// Returns the size of the image at the start of `bytes`.
  std::uint64_t (*get_image_size)(Bytes bytes) = nullptr;
  /// Null if the format has no machine code.
  const Disassembler& (*get_disassembler)() = nullptr;
};

/// Throws Error if `format` is Format::unknown.
const FormatReader& get_reader(Format format);

/// Returns the kernels of a device image, without readable names. Throws Error if it is corrupt.
std::vector<Kernel> read_image(const ByteRange& image);

}  // namespace assay::binary
