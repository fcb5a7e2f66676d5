#pragma once

#include <array>
#include <string>
#include <string_view>

#include <assay/trace/module.hpp>

namespace assay::trace {

/// A backend of Kokkos, and the capture of its launches.
struct Backend {
  std::string_view name;
  bool on_host = false;
  std::string_view runtime;  ///< how the file name of the vendor's library starts
  const Module* module = nullptr;
  bool timed = false;
  const char* problem = nullptr;  ///< why its launches, or their times, are not captured

  /// Loads and starts the module. Sets `problem` if it cannot: that matters only once Kokkos turns
  /// out to use this backend, as MPI may have loaded the runtime for itself.
  void start(capture::Sink sink, TimeSink time_sink);
};

/// In the order of Kokkos::Tools::Experimental::DeviceType. The last stands for any later one.
inline constinit std::array<Backend, 10> backends{{{"serial", true},
                                                   {"openmp", true},
                                                   {"cuda", false, "libcuda.so"},
                                                   {"hip", false, "libamdhip64.so"},
                                                   {"openmptarget"},
                                                   {"hpx", true},
                                                   {"threads", true},
                                                   {"sycl", false, "libur_loader.so"},
                                                   {"openacc"},
                                                   {"unknown"}}};

/// The type is the top byte of the id that Kokkos gives a tool.
inline Backend& get_backend(std::uint32_t device_id) {
  return backends[std::min<std::size_t>(device_id >> 24, backends.size() - 1)];
}

}  // namespace assay::trace
