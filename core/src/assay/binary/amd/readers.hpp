#pragma once

#include <assay/binary/container/disassembler.hpp>
#include <assay/binary/container/kernel_list.hpp>

namespace assay::binary::amd {

using namespace container;

/// Appends the kernels of the code object `image` to `list`. Throws Error if it is corrupt.
void read_code_object(const ByteRange& image, KernelList& list);

const Disassembler& get_llvm_objdump();

}  // namespace assay::binary::amd
