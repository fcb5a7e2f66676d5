#pragma once

#include <vector>

#include <assay/binary/readers.hpp>
#include <assay/model/kernel.hpp>

namespace assay::binary {

/// Sets Kernel::atomics of the `kernels` of `image` from their disassembly. It stays unknown for a
/// kernel with undecoded instructions, or one that may call a function with more expensive atomics.
void find_atomics(const ByteRange& image, std::vector<Kernel>& kernels);

}  // namespace assay::binary
