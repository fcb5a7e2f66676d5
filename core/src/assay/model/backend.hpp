#pragma once

#include <span>
#include <string_view>

namespace assay::model {

/// A row of the backend table, whose source is cmake/AssayBackends.cmake.
struct BackendInfo {
  enum class Kind { device, host, threaded_host };

  std::string_view name;             ///< as in case ids and known-fault entries, such as `cuda`
  std::string_view execution_space;  ///< such as `Kokkos::Cuda`
  Kind kind;

  bool is_device() const { return kind == Kind::device; }
};

/// Every backend that Assay can test, whether or not the installed Kokkos enables it.
std::span<const BackendInfo> get_backend_table();

/// Returns null if no backend has that `name`.
const BackendInfo* find_backend_info(std::string_view name);

}  // namespace assay::model
