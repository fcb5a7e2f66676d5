#pragma once

#include <cstddef>
#include <cstdint>

#include <assay/capture/loaded_library.hpp>

/// The subset of HIP's C interface that capture needs. It is identical in HIP 5 and 6, so the trace
/// library builds without HIP and supports both.
namespace assay::capture::hip {

inline constexpr std::string_view library = "libamdhip64.so";
inline constexpr int error_no_device = 100;

struct Dim3 {
  std::uint32_t x, y, z;
};

struct FunctionAttributes {
  int binary_version;
  int cache_mode;
  std::size_t constant_bytes;
  std::size_t private_bytes;
  int max_dynamic_shared_bytes;
  int max_block_size;
  int registers;
  int carveout;
  int ptx_version;
  std::size_t static_shared_bytes;
};

/// Returns null for hipSuccess.
inline const char* get_error_name(int error) {
  static auto* const get_name = find_library_function<const char*(int)>(library, "hipGetErrorName");
  return error == 0 ? nullptr : get_name(error);
}

/// Defines the symbol hipLaunchKernel, under a name that cannot clash with HIP's headers.
int launch_kernel(void* function, Dim3 grid, Dim3 block, void** arguments, std::size_t shared_bytes,
                  void* stream) __asm__("hipLaunchKernel");

}  // namespace assay::capture::hip
