# Launch capture, which inspect and trace link. No source uses Kokkos. Each backend directory
# implements capture.hpp as the target assay_capture_<backend>; a program links one of them.
add_library(assay_capture INTERFACE)
target_link_libraries(assay_capture INTERFACE assay_model ${CMAKE_DL_LIBS})

include("${PROJECT_SOURCE_DIR}/cmake/AssayBackends.cmake")
assay_get_backends(device_backends DEVICE)
foreach(directory IN ITEMS interpose host ${device_backends})
  add_subdirectory(${directory} EXCLUDE_FROM_ALL)
endforeach()
