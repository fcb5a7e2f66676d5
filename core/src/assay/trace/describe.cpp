#include <assay/trace/describe.hpp>

#include <execinfo.h>

#include <algorithm>
#include <filesystem>

#include <assay/capture/loaded_library.hpp>
#include <assay/symbols/kernel_name.hpp>
#include <assay/trace/failure_cause.hpp>

namespace assay::trace {
namespace {

/// The path of the executable or library that made the launch call, and so contains the kernel.
std::string find_launching_file() {
  constexpr std::array<std::string_view, 6> runtime_libraries{
      "libassay-trace", "libcuda.", "libcudart.", "libcupti.", "libamdhip64.", "libsycl."};
  std::array<void*, 48> frames{};
  for (void* const frame : std::span(frames.data(), backtrace(frames.data(), frames.size()))) {
    Dl_info info;
    link_map* object = nullptr;
    if (dladdr1(frame, &info, reinterpret_cast<void**>(&object), RTLD_DL_LINKMAP) == 0) continue;
    const auto name = capture::get_file_name(object->l_name);
    if (std::ranges::any_of(runtime_libraries, [&](auto start) { return name.starts_with(start); }))
      continue;
    std::error_code ignored;
    return std::filesystem::canonical(name.empty() ? "/proc/self/exe" : object->l_name, ignored);
  }
  return {};
}

/// Kokkos reports no dispatch for a graph node, but the kernel's name starts with its pattern.
std::string get_pattern(const symbols::KernelIdentity& identity) {
  const bool has_pattern = !identity.dispatch.empty() && identity.name.starts_with("parallel_");
  return has_pattern ? identity.name.substr(0, identity.name.find(' ')) : "";
}

}  // namespace

model::LaunchStatistics describe_event(const Event& event, const Module* module) {
  const auto& launch = event.launch;
  model::LaunchStatistics row{.label = std::string(event.label),
                              .region = std::string(event.region),
                              .pattern = std::string(event.pattern),
                              .backend = std::string(event.backend),
                              .grid = launch.grid,
                              .block = launch.block,
                              .dynamic_shared_bytes = launch.dynamic_shared_bytes,
                              .in_graph = launch.in_graph,
                              .succeeded = event.succeeded,
                              .error = launch.error != nullptr ? launch.error : ""};
  if (launch.in_graph) row.kernel.name = "(a whole graph)";
  if (module == nullptr || launch.kernel == nullptr) return row;

  auto description = module->describe(launch);
  auto& kernel = description.kernel;
  const auto identity = symbols::identify_kernel(launch.symbol);
  kernel.symbol = launch.symbol;
  kernel.name = identity.name;
  kernel.launch_bound_threads = identity.launch_bound_threads;
  kernel.launch_mechanism = symbols::get_launch_mechanism(launch.symbol);
  kernel.file = find_launching_file();
  // CUDA and HIP count spills in the private bytes; Level Zero does not.
  if (kernel.registers && kernel.private_bytes == 0) kernel.spills = false;
  if (row.pattern.empty()) row.pattern = get_pattern(identity);
  if (row.failed()) row.cause = find_failure_cause(launch, description);
  row.kernel = std::move(kernel);
  return row;
}

}  // namespace assay::trace
