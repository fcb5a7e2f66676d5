#include <assay/trace/module.hpp>

#include <assay/capture/interpose/interpose.hpp>
#include <assay/capture/sycl/interface.hpp>
#include <assay/trace/sycl/graphs.hpp>

namespace assay::trace {
namespace {

namespace ur = capture::ur;
using ur::Argument;

// From <ur_api.h>.
constexpr int queue_info_device = 1;
constexpr int group_info_work_group_size = 1;
constexpr int group_info_private_memory_size = 5;

void start(capture::Sink sink) {
  capture::start(sink);
  capture::interpose_required("urKernelSetArgLocal", ur::set_local_argument);
  capture::interpose_required("urEnqueueKernelLaunch", ur::launch_kernel);
  capture_sycl_graphs();
}

KernelDescription describe(const capture::RawLaunch& launch) {
  static auto* const get_queue_info =
      ur::find_function<int(Argument, int, std::size_t, void*, std::size_t*)>("urQueueGetInfo");
  static auto* const get_group_info =
      ur::find_function<int(Argument, Argument, int, std::size_t, void*, std::size_t*)>(
          "urKernelGetGroupInfo");
  Argument device = nullptr;
  if (get_queue_info(launch.queue, queue_info_device, sizeof device, static_cast<void*>(&device),
                     nullptr) != 0)
    return {};
  const auto query_metric = [&](int query) {
    std::size_t value = 0;
    const int result = get_group_info(launch.kernel, device, query, sizeof value, &value, nullptr);
    return result == 0 ? Count(value) : std::nullopt;
  };
  return {.kernel = {.private_bytes = query_metric(group_info_private_memory_size),
                     .max_block_size = query_metric(group_info_work_group_size)}};
}

}  // namespace

const Module assay_trace_module{start, describe};

}  // namespace assay::trace
