// Kernels for CUDA and HIP whose stack has no static bound, and one control whose stack has.

#ifdef __HIP__
#include <hip_for_clang_19.hpp>
#endif

#define NOINLINE_DEVICE __device__ __attribute__((noinline))

NOINLINE_DEVICE int count_odd(int depth);
NOINLINE_DEVICE int count_even(int depth) {
  return depth < 2 ? depth : count_odd(depth - 1) * count_odd(depth - 2);
}
NOINLINE_DEVICE int count_odd(int depth) {
  return depth < 2 ? 1 : count_even(depth - 1) + count_even(depth - 2);
}
NOINLINE_DEVICE int square(int value) { return value * value; }

extern "C" __global__ void recurses(int* data) { data[0] = count_even(data[1]); }

extern "C" __global__ void calls_directly(int* data) { data[0] = square(data[1]); }

extern "C" __global__ void calls_indirectly(int* data, int (*function)(int)) {
  data[0] = function(data[1]);
}

extern "C" __global__ void allocates(int* data, int count) {
#ifdef __HIP__
  // clang 19 compiles only a size that is constant, and so takes it under a condition.
  auto* const table = static_cast<int*>(count > 0 ? __builtin_alloca(400) : data);
#else
  auto* const table = static_cast<int*>(alloca(count * sizeof(int)));
#endif
  for (int i = 0; i < count; ++i) table[data[i]] = i;
  data[0] = table[data[count]];
}
