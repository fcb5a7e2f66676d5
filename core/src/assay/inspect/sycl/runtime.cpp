#include <assay/inspect/sycl/runtime.hpp>

#include <algorithm>
#include <map>
#include <mutex>

#include <assay/inspect/runtime/kernel_cache.hpp>
#include <assay/support/error.hpp>

namespace assay::detail::sycl_runtime {
namespace {

namespace experimental = sycl::ext::oneapi::experimental;

std::string get_architecture(const sycl::device& device) {
  if (device.is_cpu()) return "cpu";
  using Architecture = experimental::architecture;
  static const std::map<Architecture, std::string> names{
      {Architecture::intel_gpu_pvc, "pvc"},      {Architecture::intel_gpu_dg2_g10, "dg2"},
      {Architecture::intel_gpu_dg2_g11, "dg2"},  {Architecture::intel_gpu_dg2_g12, "dg2"},
      {Architecture::nvidia_gpu_sm_80, "sm_80"}, {Architecture::nvidia_gpu_sm_90, "sm_90"},
      {Architecture::amd_gpu_gfx90a, "gfx90a"}};
  const auto found = names.find(device.get_info<experimental::info::device::architecture>());
  return found != names.end() ? found->second : device.get_info<sycl::info::device::name>();
}

std::array<Count, 3> get_max_grid([[maybe_unused]] const sycl::device& device) {
  std::array<Count, 3> grid;
#if defined(SYCL_EXT_ONEAPI_MAX_WORK_GROUP_QUERY)
  const auto groups = device.get_info<experimental::info::device::max_work_groups<3>>();
  for (int d = 0; d < 3; ++d) {
    // A runtime that knows no limit answers with the largest number.
    if (groups[2 - d] < std::size_t{1} << 62) grid[d] = groups[2 - d];
  }
#endif
  return grid;
}

sycl::kernel build_kernel(const sycl::kernel_id& id, const sycl::queue& queue) {
  return sycl::get_kernel_bundle<sycl::bundle_state::executable>(queue.get_context(), {id})
      .get_kernel(id);
}

Kernel query_kernel(const sycl::kernel& kernel, const sycl::device& device, const char* symbol) {
  using namespace sycl::info::kernel_device_specific;
  Kernel metrics{.symbol = symbol,
                 .target = get_architecture(device),
                 .private_bytes = kernel.get_info<private_mem_size>(device),
                 .max_block_size = kernel.get_info<work_group_size>(device)};
  if (device.get_backend() == sycl::backend::ext_oneapi_cuda) {
    metrics.registers = kernel.get_info<ext_codeplay_num_regs>(device);
  }
#if defined(SYCL_EXT_INTEL_KERNEL_QUERIES)
  if (device.has(sycl::aspect::ext_intel_spill_memory_size)) {
    using sycl::ext::intel::info::kernel_device_specific::spill_memory_size;
    metrics.spills = kernel.get_info<spill_memory_size>(device) > 0;
  }
#endif
  return metrics;
}

}  // namespace

Device describe_device(const sycl::queue& queue) {
  namespace info = sycl::info::device;
  const auto device = queue.get_device();
  const auto peers = device.get_platform().get_devices(device.get_info<info::device_type>());
  const auto sub_groups = device.get_info<info::sub_group_sizes>();
  const auto block = device.get_info<info::max_work_item_sizes<3>>();
  Device result{.name = device.get_info<info::name>(),
                .architecture = get_architecture(device),
                .driver = device.get_info<info::driver_version>(),
                .runtime = device.get_platform().get_info<sycl::info::platform::name>(),
                .id = int(std::find(peers.begin(), peers.end(), device) - peers.begin()),
                .count = int(peers.size()),
                .is_gpu = device.is_gpu(),
                .warp_size = int(*std::max_element(sub_groups.begin(), sub_groups.end())),
                .max_block_size = int(device.get_info<info::max_work_group_size>())};
  for (int d = 0; d < 3; ++d) result.max_block[d] = block[2 - d];
  result.stated = {.warp_size = result.warp_size,
                   .block_size = result.max_block_size,
                   .block_extent_y = result.max_block[1],
                   .shared_bytes = device.get_info<info::local_mem_size>(),
                   .argument_bytes = device.get_info<info::max_parameter_size>(),
                   .grid = get_max_grid(device)};
  return result;
}

std::string take_error(sycl::queue& queue) try {
  queue.wait_and_throw();
  return {};
} catch (const std::exception& error) {
  return error.what();
}

std::vector<sycl::kernel_id> find_member_kernels(const std::string& class_symbol) {
  // _ZTSN<class>E encloses lambdas named _ZTSZ...N[K]<class><function>...: the class comes first in
  // both, so that its substitutions are numbered alike.
  const auto inner = std::string_view(class_symbol).substr(5, class_symbol.size() - 6);
  std::vector<sycl::kernel_id> found;
  for (const auto& id : sycl::get_kernel_ids()) {
    const std::string_view name = id.get_name();
    const auto start = name.find_first_not_of("_TSZNK");
    if (start != name.npos && name.substr(start).starts_with(inner)) found.push_back(id);
  }
  if (found.empty()) throw Error("SYCL: the program has no kernel of " + class_symbol);
  std::sort(found.begin(), found.end(), [](const auto& a, const auto& b) {
    return std::string_view(a.get_name()) < b.get_name();
  });
  return found;
}

CompiledKernel describe_kernel(const sycl::kernel_id& id, const sycl::queue& queue) {
  static std::mutex mutex;
  static std::vector<sycl::device> devices;
  static std::map<std::pair<const void*, int>, int> sub_group_sizes;
  const std::lock_guard lock(mutex);
  const auto device = queue.get_device();
  const int device_index = std::find(devices.begin(), devices.end(), device) - devices.begin();
  if (device_index == int(devices.size())) devices.push_back(device);

  auto& sub_group_size = sub_group_sizes[{id.get_name(), device_index}];
  const auto& metrics = get_cached_kernel(id.get_name(), device_index, [&] {
    const auto kernel = build_kernel(id, queue);
    sub_group_size =
        kernel.get_info<sycl::info::kernel_device_specific::max_sub_group_size>(device);
    return query_kernel(kernel, device, id.get_name());
  });
  return {metrics, sub_group_size};
}

}  // namespace assay::detail::sycl_runtime
