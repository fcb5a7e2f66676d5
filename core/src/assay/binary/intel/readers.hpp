#pragma once

#include <assay/binary/container/disassembler.hpp>
#include <assay/binary/container/kernel_list.hpp>

namespace assay::binary::intel {

using namespace container;

// Each appends the kernels of `image` to `list`, and throws Error if the image is corrupt.
void read_zebin(const ByteRange& image, KernelList& list);
void read_spirv(const ByteRange& image, KernelList& list);

/// Returns the size of the SPIR-V module at the start of `bytes`.
std::uint64_t get_spirv_size(Bytes bytes);

const Disassembler& get_ocloc();

}  // namespace assay::binary::intel
