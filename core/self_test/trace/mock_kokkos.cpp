// Loads a tool and calls it as Kokkos does, around launches on the mock runtimes. Each argument
// names an action.

#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <functional>
#include <map>
#include <string>

#include <assay/capture/hip/interface.hpp>

#include "mocks.hpp"

extern "C" int hipGraphLaunch(void* graph, void* stream);

namespace {

constexpr std::uint32_t serial_device = 0;
constexpr std::uint32_t cuda_device = 2 << 24;
constexpr std::uint32_t hip_device = 3 << 24;

mock::Kernel light{"_Z5lightv", 16, 1024};
mock::Kernel heavy{"_Z5heavyv", 168, 384};

template <class... Arguments>
void call(const char* hook, Arguments... arguments) {
  static void* const tool = dlopen(std::getenv("KOKKOS_TOOLS_LIBS"), RTLD_NOW | RTLD_GLOBAL);
  reinterpret_cast<void (*)(Arguments...)>(dlsym(tool, hook))(arguments...);
}

void dispatch(const char* label, std::uint32_t device, const std::function<void()>& launch) {
  std::uint64_t id = 0;
  call("kokkosp_begin_parallel_for", label, device, &id);
  launch();
  call("kokkosp_end_parallel_for", id);
}

void dispatch_on_hip(const char* label, mock::Kernel& kernel, unsigned threads) {
  dispatch(label, hip_device, [&] {
    assay::capture::hip::launch_kernel(&kernel, {4, 1, 1}, {threads, 1, 1}, nullptr, 24, nullptr);
  });
}

void dispatch_on_cuda(const char* label, const mock::Kernel& kernel, unsigned threads,
                      unsigned blocks = 1) {
  dispatch(label, cuda_device, [&] { mock::cuda_launch(kernel, threads, blocks); });
}

void fork_child() {
  const bool is_child = fork() == 0;
  dispatch(is_child ? "child" : "parent", serial_device, [] {});
  if (is_child) _exit(0);
  wait(nullptr);
}

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string, void (*)()> actions{
      {"hip", [] { dispatch_on_hip("flux", light, 256); }},
      {"hip-refused", [] { dispatch_on_hip("flux", heavy, 512); }},
      {"hip-graph", [] { hipGraphLaunch(nullptr, nullptr); }},
      {"cuda", [] { dispatch_on_cuda("flux", light, 128); }},
      {"cuda-refused", [] { dispatch_on_cuda("flux", heavy, 512); }},
      {"graph", [] { mock::cuda_graph(light, 5); }},
      {"outside", [] { mock::cuda_launch(light, 32); }},
      {"empty", [] { dispatch("empty", cuda_device, [] {}); }},
      {"fork", fork_child},
      {"shapes", [] {
         for (unsigned blocks = 1; blocks <= 1000; ++blocks)
           dispatch_on_cuda("growing", light, 32, blocks);
       }}};
  call("kokkosp_init_library", 0, std::uint64_t{0}, 0U, nullptr);
  bool fence_each_kernel = true;
  call("kokkosp_request_tool_settings", 1U, &fence_each_kernel);
  if (fence_each_kernel) return 9;
  for (int i = 1; i < argc; ++i) actions.at(argv[i])();
  call("kokkosp_finalize_library");
}
