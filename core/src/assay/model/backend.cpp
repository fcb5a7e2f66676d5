#include <assay/model/backend.hpp>

namespace assay::model {

std::span<const BackendInfo> get_backend_table() {
  static constexpr BackendInfo rows[]{
#include <assay/model/backend_rows.inc>
  };
  return rows;
}

const BackendInfo* find_backend_info(std::string_view name) {
  for (const auto& backend : get_backend_table()) {
    if (backend.name == name) return &backend;
  }
  return nullptr;
}

}  // namespace assay::model
