#pragma once

// Launches with no Kokkos in them, on the stream, queue or threads of a Kokkos instance.

#include <Kokkos_Core.hpp>
#include <atomic>
#include <functional>

namespace assay::bench {

/// `range` calls `body(i)` below a count. `box` calls `body(x, y, z)` below three extents, with x
/// the fastest. Neither waits.
template <class Space>
struct Native;

/// Typical block sizes, not tuned.
inline constexpr int range_block = 256;
inline constexpr int box_block_x = 64, box_block_y = 2, box_block_z = 2;

inline unsigned count_blocks(int count, int block) { return (count + block - 1) / block; }

#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP)

template <class Body>
__global__ void range_kernel(int count, Body body) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) body(i);
}

template <class Body>
__global__ void box_kernel(int nx, int ny, int nz, Body body) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x < nx && y < ny && z < nz) body(x, y, z);
}

#ifdef KOKKOS_ENABLE_CUDA
using StreamSpace = Kokkos::Cuda;
inline cudaStream_t get_stream(const StreamSpace& space) { return space.cuda_stream(); }
#else
using StreamSpace = Kokkos::HIP;
inline hipStream_t get_stream(const StreamSpace& space) { return space.hip_stream(); }
#endif

template <>
struct Native<StreamSpace> {
  template <class Body>
  static void range(const StreamSpace& space, int count, const Body& body) {
    range_kernel<<<count_blocks(count, range_block), range_block, 0, get_stream(space)>>>(count,
                                                                                          body);
  }

  template <class Body>
  static void box(const StreamSpace& space, int nx, int ny, int nz, const Body& body) {
    const dim3 block(box_block_x, box_block_y, box_block_z);
    const dim3 grid(count_blocks(nx, box_block_x), count_blocks(ny, box_block_y),
                    count_blocks(nz, box_block_z));
    box_kernel<<<grid, block, 0, get_stream(space)>>>(nx, ny, nz, body);
  }
};

#endif

#ifdef KOKKOS_ENABLE_SYCL

template <>
struct Native<Kokkos::SYCL> {
  template <class Body>
  static void range(const Kokkos::SYCL& space, int count, const Body& body) {
    const std::size_t global = count_blocks(count, range_block) * range_block;
    space.sycl_queue().parallel_for(sycl::nd_range<1>(global, range_block),
                                    [=](sycl::nd_item<1> item) {
                                      const int i = item.get_global_id(0);
                                      if (i < count) body(i);
                                    });
  }

  // x is the last dimension of an nd_range.
  template <class Body>
  static void box(const Kokkos::SYCL& space, int nx, int ny, int nz, const Body& body) {
    const sycl::range<3> block(box_block_z, box_block_y, box_block_x);
    const sycl::range<3> grid(count_blocks(nz, box_block_z), count_blocks(ny, box_block_y),
                              count_blocks(nx, box_block_x));
    space.sycl_queue().parallel_for(sycl::nd_range<3>(grid * block, block),
                                    [=](sycl::nd_item<3> item) {
                                      const int x = item.get_global_id(2);
                                      const int y = item.get_global_id(1);
                                      const int z = item.get_global_id(0);
                                      if (x < nx && y < ny && z < nz) body(x, y, z);
                                    });
  }
};

#endif

#if defined(KOKKOS_ENABLE_OPENMP) && defined(_OPENMP)

template <>
struct Native<Kokkos::OpenMP> {
  template <class Body>
  static void range(const Kokkos::OpenMP& space, int count, Body body) {
#pragma omp parallel for schedule(static) firstprivate(body) num_threads(space.concurrency())
    for (int i = 0; i < count; ++i) body(i);
  }

  template <class Body>
  static void box(const Kokkos::OpenMP& space, int nx, int ny, int nz, Body body) {
#pragma omp parallel for collapse(2) schedule(static) firstprivate(body) \
    num_threads(space.concurrency())
    for (int z = 0; z < nz; ++z) {
      for (int y = 0; y < ny; ++y) {
        for (int x = 0; x < nx; ++x) body(x, y, z);
      }
    }
  }
};

#endif

KOKKOS_INLINE_FUNCTION void native_atomic_add(double* address, double value) {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  atomicAdd(address, value);
#elif defined(__SYCL_DEVICE_ONLY__)
  sycl::atomic_ref<double, sycl::memory_order::relaxed, sycl::memory_scope::device>(*address) +=
      value;
#elif defined(_OPENMP)
#pragma omp atomic
  *address += value;
#else
  std::atomic_ref<double>(*address).fetch_add(value, std::memory_order_relaxed);
#endif
}

template <class Space>
concept HasNative = requires { sizeof(Native<Space>); };

/// These give an empty function if the backend has no native variant.
template <class Space, class Body>
std::function<void()> make_native_range([[maybe_unused]] int count,
                                        [[maybe_unused]] const Body& body) {
  std::function<void()> run;
  if constexpr (HasNative<Space>) run = [=] { Native<Space>::range(Space(), count, body); };
  return run;
}

template <class Space, class Body>
std::function<void()> make_native_box([[maybe_unused]] int nx, [[maybe_unused]] int ny,
                                      [[maybe_unused]] int nz, [[maybe_unused]] const Body& body) {
  std::function<void()> run;
  if constexpr (HasNative<Space>) run = [=] { Native<Space>::box(Space(), nx, ny, nz, body); };
  return run;
}

}  // namespace assay::bench
