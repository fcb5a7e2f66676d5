#include <assay/results/known_faults/architecture.hpp>

#include <assay/model/target.hpp>

namespace assay::results {
namespace {

// For a device of unknown architecture, SYCL reports the product name.
bool is_architecture_name(std::string_view name) {
  return name.starts_with("sm_") || name.starts_with("gfx") || name == "pvc" || name == "dg2" ||
         name == "cpu";
}

}  // namespace

void add_architecture_warning(model::Environment& environment) {
  const std::string target(model::get_property(environment, "kokkos.target"));
  const std::string device(model::get_property(environment, "device.architecture"));
  if (target.empty() || model::get_base_target(target) == model::get_base_target(device)) return;
  environment["device.warning"] =
      "Kokkos was compiled for " + target +
      (is_architecture_name(device)
           ? ", but the device is " + device + "; build Kokkos for that architecture"
           : ", and Assay cannot tell whether that is the architecture of \"" + device + "\"");
}

}  // namespace assay::results
