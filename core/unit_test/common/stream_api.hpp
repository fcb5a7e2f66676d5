#pragma once

// `Native` for CUDA and HIP, whose APIs differ only in a prefix. Define NATIVE(name) to add it.

#include <stdexcept>

#include "suite.hpp"

namespace {

template <class Functor>
__global__ void call_with_global_ids(Functor functor) {
  functor(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
          blockIdx.z * blockDim.z + threadIdx.z);
}

struct StreamApi {
  using Stream = NATIVE(Stream_t);

  static void check(NATIVE(Error_t) error) {
    if (error != NATIVE(Success)) throw std::runtime_error(NATIVE(GetErrorString)(error));
  }

  /// Creates a non-blocking stream, and makes `device_id` the current device for `allocate`.
  static Stream create_stream(int device_id) {
    Stream stream{};
    check(NATIVE(SetDevice)(device_id));
    check(NATIVE(StreamCreateWithFlags)(&stream, NATIVE(StreamNonBlocking)));
    return stream;
  }
  static Space make_space(Stream stream) { return Space(stream); }
  static void synchronize(Stream stream) { check(NATIVE(StreamSynchronize)(stream)); }
  static void release(Stream stream) { check(NATIVE(StreamDestroy)(stream)); }

  static void* allocate(std::size_t bytes, Stream /*stream*/) {
    void* memory = nullptr;
    check(NATIVE(Malloc)(&memory, bytes));
    return memory;
  }
  static void release(void* memory, Stream /*stream*/) { check(NATIVE(Free)(memory)); }
  static void copy(void* to, const void* from, std::size_t bytes, Stream stream) {
    check(NATIVE(MemcpyAsync)(to, from, bytes, NATIVE(MemcpyDefault), stream));
  }

  template <class Functor>
  static void launch(Stream stream, const Extents& grid, const Extents& block,
                     const Functor& functor) {
    call_with_global_ids<<<dim3(grid[0], grid[1], grid[2]), dim3(block[0], block[1], block[2]), 0,
                           stream>>>(functor);
  }
};

}  // namespace
