#pragma once

#include <assay/binary/container/disassembler.hpp>
#include <assay/binary/container/kernel_list.hpp>

namespace assay::binary::nvidia {

using namespace container;

/// Reads the fatbin at the start of `bytes`. Throws Error if it is corrupt.
ContainerContent open_fatbin(Bytes bytes);

// Each appends the kernels of `image` to `list`, and throws Error if the image is corrupt.
void read_cubin(const ByteRange& image, KernelList& list);
void read_ptx(const ByteRange& image, KernelList& list);

/// Returns the size of the PTX module at the start of `bytes`.
std::uint64_t get_ptx_size(Bytes bytes);

const Disassembler& get_nvdisasm();

}  // namespace assay::binary::nvidia
