#pragma once

#include <Kokkos_Macros.hpp>
#include <string>

namespace assay {

/// The GPU architecture that Kokkos was configured for, spelled as `Device::architecture` is. Empty
/// if there is none: on the host, and where SYCL compiles at run time.
inline std::string get_compiled_target() {
#if defined(KOKKOS_IMPL_ARCH_NVIDIA_GPU)
  return "sm_" + std::to_string(KOKKOS_IMPL_ARCH_NVIDIA_GPU);
#elif defined(KOKKOS_ARCH_AMD_GPU)
  return KOKKOS_ARCH_AMD_GPU;
#elif defined(KOKKOS_ARCH_INTEL_PVC)
  return "pvc";
#elif defined(KOKKOS_ARCH_INTEL_XEHP)
  return "xehp";
#elif defined(KOKKOS_ARCH_INTEL_DG2)
  return "dg2";
#elif defined(KOKKOS_ARCH_INTEL_DG1)
  return "dg1";
#elif defined(KOKKOS_ARCH_INTEL_GEN12LP)
  return "gen12lp";
#elif defined(KOKKOS_ARCH_INTEL_GEN11)
  return "gen11";
#elif defined(KOKKOS_ARCH_INTEL_GEN9)
  return "gen9";
#else
  return {};
#endif
}

}  // namespace assay
