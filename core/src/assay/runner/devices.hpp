#pragma once

#include <string>
#include <vector>

/// Distributes cases over a node's GPUs, through CTest's resource allocation.
namespace assay::runner {

/// Returns the number of GPUs that CTest may allocate: 1 if the user has selected any, or none
/// exists.
int count_allocatable_devices(const std::vector<std::string>& arguments);

/// Sets KOKKOS_DEVICE_ID to the GPU that CTest allocated to this process, unless the user has set
/// it.
void use_allocated_device();

}  // namespace assay::runner
