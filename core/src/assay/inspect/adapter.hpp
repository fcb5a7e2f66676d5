#pragma once

#include <assay/inspect/host/adapter.hpp>

#ifdef KOKKOS_ENABLE_CUDA
#include <assay/inspect/cuda/adapter.hpp>
#endif
#ifdef KOKKOS_ENABLE_HIP
#include <assay/inspect/hip/adapter.hpp>
#endif
#ifdef KOKKOS_ENABLE_SYCL
#include <assay/inspect/sycl/adapter.hpp>
#endif
