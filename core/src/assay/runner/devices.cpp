#include <assay/runner/devices.hpp>

#include <cstdlib>

#include <assay/runner/program.hpp>
#include <assay/runner/session/kokkos_session.hpp>
#include <assay/runner/supervisor.hpp>
#include <assay/support/environment.hpp>

namespace assay::runner {

using support::get_environment_variable;

int count_allocatable_devices(const std::vector<std::string>& arguments) try {
  for (const char* name :
       {"KOKKOS_DEVICE_ID", "KOKKOS_VISIBLE_DEVICES", "KOKKOS_MAP_DEVICE_ID_BY"}) {
    if (!get_environment_variable(name).empty()) return 1;
  }
  // Unless it is built for a GPU, Kokkos's SYCL backend numbers devices of every kind.
  const auto backend = get_default_backend();
  const bool is_intel_gpu =
      get_build_property("kokkos.architectures").find("INTEL_") != std::string_view::npos;
  if (backend != "cuda" && backend != "hip" && !(backend == "sycl" && is_intel_gpu)) return 1;
  setenv("CUDA_DEVICE_MAX_CONNECTIONS", "1", /*overwrite=*/0);  // shortens the start-up
  return std::stoi(probe_environment(arguments).at("device.count"));
} catch (const NoDeviceError&) {
  return 1;  // the run's first step reports it
}

void use_allocated_device() {
  const auto allocation =
      get_environment_variable("CTEST_RESOURCE_GROUP_0_GPUS");  // as `id:1,slots:1`
  if (!allocation.starts_with("id:") || !get_environment_variable("KOKKOS_DEVICE_ID").empty())
    return;
  const auto id = allocation.substr(3, allocation.find(',') - 3);
  setenv("KOKKOS_DEVICE_ID", id.c_str(), /*overwrite=*/1);
}

}  // namespace assay::runner
