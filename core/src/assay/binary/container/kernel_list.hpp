#pragma once

#include <vector>

#include <assay/binary/container/byte_range.hpp>
#include <assay/model/kernel.hpp>

namespace assay::binary::container {

/// Collects the kernels of one device image, and enforces the limits on their names.
class KernelList {
 public:
  explicit KernelList(const ByteRange& image) : m_remaining_name_bytes(2 * image.bytes.size()) {}

  /// Appends a kernel with no metrics. Throws Error if `symbol` or `target` is too long, or if the
  /// symbols total more than twice the size of the image, which requires that they overlap.
  Kernel& add(std::string_view symbol, std::string_view target, CodeKind code);

  std::vector<Kernel> kernels;

 private:
  std::uint64_t m_remaining_name_bytes;
};

}  // namespace assay::binary::container
