#pragma once

#include <array>
#include <cstdint>
#include <string>

#include <assay/model/launch.hpp>

namespace assay {

/// Limits as the vendor's API reports them. A limit that the API has no query for is empty; on the
/// host, all are.
struct VendorLimits {
  Count warp_size;  ///< on SYCL, the largest sub-group
  Count block_size;
  Count block_extent_y;  ///< the dimension that team ranks map to
  Count shared_bytes;    ///< the maximum for one block
  Count argument_bytes;
  std::array<Count, 3> grid;
};

/// The properties of a device, queried from the vendor's runtime and not from Kokkos.
struct Device {
  std::string name;
  std::string architecture;  ///< `sm_90`, `gfx90a`, `intel_gpu_pvc`; `cpu` for SYCL on a CPU
  std::string driver;
  std::string runtime;
  int id = 0;
  int count = 1;  ///< how many such devices the process can use
  bool is_gpu = false;

  // These defaults apply to the host, so that tests use the same sizes there as on a typical GPU.
  int warp_size = 32;
  int max_block_size = 1024;
  Extents max_block{1024, 1024, 64};
  Extents max_grid{2147483647, 65535, 65535};

  VendorLimits stated;  ///< without the defaults above
};

/// Describes the host CPU.
Device get_host_device();

}  // namespace assay
