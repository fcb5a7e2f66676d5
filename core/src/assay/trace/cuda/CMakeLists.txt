if(NOT TARGET assay_capture_cuda)
  message(STATUS "assay trace will not capture CUDA launches: no CUDA 12 or later with CUPTI was found")
  return()
endif()
_assay_add_trace_library(assay-trace-cuda module.cpp timing.cpp)
target_link_libraries(assay-trace-cuda PRIVATE assay_capture_cuda)
# CUPTI is seldom on the library path. The directory of the driver's stub must not be in the RPATH.
get_target_property(cupti_directory assay_capture_cuda ASSAY_CUPTI_DIRECTORY)
set_target_properties(assay-trace-cuda PROPERTIES INSTALL_RPATH "${cupti_directory}" BUILD_WITH_INSTALL_RPATH ON)
