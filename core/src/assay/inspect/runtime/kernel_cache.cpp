#include <assay/inspect/runtime/kernel_cache.hpp>

#include <map>
#include <mutex>

#include <assay/symbols/kernel_name.hpp>
#ifdef ASSAY_HAS_BINARY_READER
#include <assay/binary/own_kernels.hpp>
#endif

namespace assay::detail {

const Kernel& get_cached_kernel(const void* code, int device,
                                const std::function<Kernel()>& query) {
  static std::mutex mutex;
  static std::map<std::pair<const void*, int>, Kernel> cache;
  const std::lock_guard lock(mutex);
  if (const auto found = cache.find({code, device}); found != cache.end()) return found->second;

  auto kernel = query();
  kernel.name = symbols::get_kernel_name(kernel.symbol);
  if (!kernel.spills && kernel.private_bytes == 0) kernel.spills = false;
#ifdef ASSAY_HAS_BINARY_READER
  if (!kernel.spills)
    kernel.spills = binary::find_spills_in_loaded_code(code, kernel.symbol, kernel.target);
#endif
  return cache[{code, device}] = std::move(kernel);
}

}  // namespace assay::detail
