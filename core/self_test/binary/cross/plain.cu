// Kernels with no Kokkos, for CUDA and HIP, that are quick to compile in many ways.

#ifdef __HIP__
#include <hip_for_clang_19.hpp>
#endif

__device__ __attribute__((noinline)) void spilling_callee(double* data, int rounds) {
  constexpr int live = 150;
  double v[live];
#pragma unroll
  for (int k = 0; k < live; ++k) v[k] = data[k];
  for (int round = 0; round < rounds; ++round) {
#pragma unroll
    for (int k = 0; k < live; ++k) v[k] = v[k] * v[(k + 1) % live] + 1;
  }
#pragma unroll
  for (int k = 0; k < live; ++k) data[k] = v[k];
}

extern "C" __global__ void calls(double* data, int rounds) {
  spilling_callee(data + threadIdx.x, rounds);
}

extern "C" __global__ void local_array(int* data, int count) {
  int table[1000];
  for (int i = 0; i < count; ++i) table[data[i]] = i;
  data[0] = table[data[count]];
}

extern "C" __global__ void __launch_bounds__(256) shared_array(double* data, int index) {
  __shared__ double tile[256];
  tile[threadIdx.x] = data[index];
  __syncthreads();
  data[threadIdx.x] = tile[index];
}
