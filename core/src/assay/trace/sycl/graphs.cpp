// A SYCL graph is a command buffer of the Unified Runtime: filled once, and enqueued many times.

#include <assay/trace/sycl/graphs.hpp>

#include <map>
#include <mutex>
#include <vector>

#include <assay/capture/interpose/interpose.hpp>
#include <assay/capture/sycl/interface.hpp>

namespace assay::trace {
namespace {

namespace ur = capture::ur;
using ur::Argument;

constexpr const char* append_call = "urCommandBufferAppendKernelLaunchExp";
constexpr const char* enqueue_call = "urEnqueueCommandBufferExp";
constexpr const char* release_call = "urCommandBufferReleaseExp";

struct Node {
  capture::RawLaunch launch;
  std::string symbol;
};

std::mutex buffers_mutex;
auto& buffers = *new std::map<Argument, std::vector<Node>>;  // libsycl releases some at exit

int append_kernel(Argument buffer, Argument kernel, unsigned rank, Argument offset,
                  const std::size_t* global, const std::size_t* local, Argument a, Argument b,
                  Argument c, Argument d, Argument e, Argument f, Argument g, Argument h,
                  Argument i) {
  static auto* const original = ur::find_function<decltype(append_kernel)>(append_call);
  const int result =
      original(buffer, kernel, rank, offset, global, local, a, b, c, d, e, f, g, h, i);
  Node node{ur::collect_launch(kernel, rank, global, local), ur::get_kernel_symbol(kernel)};
  node.launch.in_graph = true;
  const std::lock_guard lock(buffers_mutex);
  if (result == 0) buffers[buffer].push_back(std::move(node));
  return result;
}

int enqueue_buffer(Argument queue, Argument buffer, Argument a, Argument b, Argument c) {
  static auto* const original = ur::find_function<decltype(enqueue_buffer)>(enqueue_call);
  const int result = original(queue, buffer, a, b, c);
  const std::lock_guard lock(buffers_mutex);
  for (const auto& node : buffers[buffer])
    ur::deliver_launch(node.launch, node.symbol, queue, result);
  return result;
}

int release_buffer(Argument buffer) {
  static auto* const original = ur::find_function<decltype(release_buffer)>(release_call);
  const std::lock_guard lock(buffers_mutex);
  buffers.erase(buffer);
  return original(buffer);
}

}  // namespace

void capture_sycl_graphs() {
  if (!capture::interpose(enqueue_call, enqueue_buffer)) return;
  capture::interpose(append_call, append_kernel);
  capture::interpose(release_call, release_buffer);
}

}  // namespace assay::trace
