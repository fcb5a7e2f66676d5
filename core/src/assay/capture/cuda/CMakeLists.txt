if(Kokkos_ENABLE_CUDA)
  find_package(CUDAToolkit REQUIRED)
  if(NOT TARGET CUDA::cupti)
    message(FATAL_ERROR "The CUDA toolkit in ${CUDAToolkit_BIN_DIR} lacks CUPTI, which observe() needs.")
  endif()
else() # only trace uses the target
  find_package(CUDAToolkit 12 QUIET)
  if(NOT TARGET CUDA::cupti OR NOT TARGET CUDA::cuda_driver)
    return()
  endif()
endif()

assay_add_library(capture_cuda SOURCES capture.cpp)
target_link_libraries(assay_capture_cuda PUBLIC assay_capture CUDA::cupti CUDA::cuda_driver)

# CMake omits nvcc_wrapper's implicit include directories, which its host compiler does not have.
get_target_property(cupti_headers CUDA::cupti INTERFACE_INCLUDE_DIRECTORIES)
foreach(directory IN LISTS CUDAToolkit_INCLUDE_DIRS cupti_headers)
  target_compile_options(assay_capture_cuda PUBLIC "-I${directory}")
endforeach()

# The imported target is visible only in this directory.
get_target_property(cupti_library CUDA::cupti IMPORTED_LOCATION)
get_filename_component(cupti_directory "${cupti_library}" DIRECTORY)
set_target_properties(assay_capture_cuda PROPERTIES ASSAY_CUPTI_DIRECTORY "${cupti_directory}")
