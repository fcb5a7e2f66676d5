#pragma once

#include <cstddef>

#include <assay/capture/capture.hpp>
#include <assay/capture/loaded_library.hpp>

/// The subset of oneAPI's Unified Runtime that capture needs. <ur_api.h> is not included because
/// the trailing parameters of the launch call differ between releases. Each fits a register, so
/// forwarding as many as the longest variant has supports all releases.
namespace assay::capture::ur {

using Argument = void*;

inline constexpr std::string_view library = "libur_loader.so";

template <class Function>
Function* find_function(const char* name) {
  return find_library_function<Function>(library, name);
}

std::string get_kernel_symbol(Argument kernel);

/// Returns the grid and block of a launch, with the local memory that this thread has set since its
/// previous launch, and resets that count.
RawLaunch collect_launch(Argument kernel, unsigned rank, const std::size_t* global,
                         const std::size_t* local);

/// Adds the symbol, queue and error to `launch` and passes it to the sink, if capture is active.
void deliver_launch(RawLaunch launch, const std::string& symbol, Argument queue, int result);

// These define the symbols, under names that cannot clash with SYCL's headers.
int set_local_argument(Argument kernel, unsigned index, std::size_t bytes,
                       Argument options) __asm__("urKernelSetArgLocal");
int launch_kernel(Argument queue, Argument kernel, unsigned rank, Argument offset,
                  const std::size_t* global, const std::size_t* local, Argument a, Argument b,
                  Argument c, Argument d, Argument e) __asm__("urEnqueueKernelLaunch");

}  // namespace assay::capture::ur
