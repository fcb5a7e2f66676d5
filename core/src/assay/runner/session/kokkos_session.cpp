#include <assay/runner/session/kokkos_session.hpp>

#include <sched.h>

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstdlib>

#include <assay/inspect/adapter.hpp>
#include <assay/inspect/compiled_target.hpp>

namespace assay::runner {

using model::Environment;

namespace {

using DefaultSpace = Kokkos::DefaultExecutionSpace;

std::string format_version(int major, int minor, int patch) {
  return std::to_string(major) + "." + std::to_string(minor) + "." + std::to_string(patch);
}

std::string get_compiler_name() {
#if defined(__NVCC__)
  return "nvcc " + format_version(__CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__, __CUDACC_VER_BUILD__);
#elif defined(__INTEL_LLVM_COMPILER)
  constexpr int version = __INTEL_LLVM_COMPILER;
  return "icpx " + format_version(version / 10000, version / 100 % 100, version % 100);
#elif defined(__clang__)
  return "clang " + format_version(__clang_major__, __clang_minor__, __clang_patchlevel__);
#elif defined(__NVCOMPILER)
  return "nvc++ " +
         format_version(__NVCOMPILER_MAJOR__, __NVCOMPILER_MINOR__, __NVCOMPILER_PATCHLEVEL__);
#else
  return "gcc " + format_version(__GNUC__, __GNUC_MINOR__, __GNUC_PATCHLEVEL__);
#endif
}

// Cases run concurrently, so each uses the fewest threads that allow several team sizes.
void set_default_thread_count() {
  if (std::getenv("OMP_NUM_THREADS") != nullptr) return;
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof cores, &cores);
  setenv("KOKKOS_NUM_THREADS", CPU_COUNT(&cores) >= 32 ? "8" : "4", /*overwrite=*/0);
}

}  // namespace

Environment start_kokkos(std::vector<std::string> arguments) {
  set_default_thread_count();
  setenv("KOKKOS_DISABLE_WARNINGS", "1", /*overwrite=*/0);
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (auto& argument : arguments) argv.push_back(argument.data());
  int argc = argv.size();
  argv.push_back(nullptr);
  Kokkos::initialize(argc, argv.data());

  const auto device = Adapter<DefaultSpace>::device(DefaultSpace());
  const auto host = get_host_device();
  Environment environment{
      {"kokkos.version",
       format_version(KOKKOS_VERSION_MAJOR, KOKKOS_VERSION_MINOR, KOKKOS_VERSION_PATCH)},
      {"compiler.name", get_compiler_name()},
      {"device.name", device.name},
      {"device.architecture", device.architecture},
      {"device.driver", device.driver},
      {"device.runtime", device.runtime},
      {"device.id", std::to_string(device.id)},
      {"device.count", std::to_string(device.count)},
      {"host.processor", host.name},
      {"host.architecture", host.architecture},
      {"host.system", host.driver},
      {"host.threads", std::to_string(Kokkos::DefaultHostExecutionSpace().concurrency())}};
  if (!get_compiled_target().empty()) environment["kokkos.target"] = get_compiled_target();
  return environment;
}

void stop_kokkos() { Kokkos::finalize(); }

Environment query_architectures() {
  return {{"kokkos.target", get_compiled_target()},
          {"device.architecture", Adapter<DefaultSpace>::first_device().architecture}};
}

std::string take_device_error() { return Adapter<DefaultSpace>::take_error(DefaultSpace()); }

std::string get_default_backend() {
  std::string name = DefaultSpace::name();
  for (auto& c : name) c = char(std::tolower(c));
  return name;
}

}  // namespace assay::runner
