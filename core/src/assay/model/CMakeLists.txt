assay_add_library(model PROFILE fast SOURCES backend.cpp kernel.cpp launch_statistics.cpp metric.cpp target.cpp
  PUBLIC_HEADERS case_result.hpp device_sheet.hpp kernel.hpp launch.hpp metric.hpp)
target_link_libraries(assay_model PUBLIC assay_support)

include("${PROJECT_SOURCE_DIR}/cmake/AssayBackends.cmake")
assay_write_backend_rows("${PROJECT_BINARY_DIR}/generated/assay/model/backend_rows.inc")
