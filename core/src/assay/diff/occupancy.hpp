#pragma once

#include <assay/model/kernel.hpp>

namespace assay::diff {

/// Sets a kernel's theoretical occupancy, its limiting resource and its maximum block size, from
/// its resources and with no dynamic shared memory. With no `block_size`, takes the largest of
/// those that give the best occupancy. Leaves them unknown for an unknown target.
void set_occupancy(Kernel& kernel, Count block_size = std::nullopt);

}  // namespace assay::diff
