#include <assay/binary/container/kernel_list.hpp>

namespace assay::binary::container {

Kernel& KernelList::add(std::string_view symbol, std::string_view target, CodeKind code) {
  enforce_size_limit("symbol", symbol.size(), max_name_bytes);
  enforce_size_limit("target name", target.size(), max_target_bytes);
  if (symbol.size() > m_remaining_name_bytes)
    throw Error("corrupt: the kernel symbols total more than twice the size of the image");
  m_remaining_name_bytes -= symbol.size();
  auto& kernel = kernels.emplace_back();
  kernel.symbol = symbol;
  kernel.target = target;
  kernel.code = code;
  return kernel;
}

}  // namespace assay::binary::container
