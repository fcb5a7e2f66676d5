# Chooses the Kokkos to test, and the compiler that it needs. Runs before project().

include("${CMAKE_CURRENT_LIST_DIR}/AssayBackends.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AssayStatus.cmake")

set(_assay_root "${Kokkos_ROOT}")
if(NOT _assay_root)
  set(_assay_root "$ENV{Kokkos_ROOT}")
endif()

if(_assay_root)
  # A mistyped Kokkos_ROOT must not result in a passing run of another Kokkos.
  get_filename_component(_assay_root "${_assay_root}" ABSOLUTE)
  set(_assay_config "")
  foreach(directory IN ITEMS . lib64/cmake/Kokkos lib/cmake/Kokkos cmake/Kokkos
                          lib/x86_64-linux-gnu/cmake/Kokkos lib/aarch64-linux-gnu/cmake/Kokkos)
    if(NOT _assay_config AND EXISTS "${_assay_root}/${directory}/KokkosConfig.cmake")
      get_filename_component(_assay_config "${_assay_root}/${directory}" ABSOLUTE)
    endif()
  endforeach()
  if(NOT _assay_config)
    assay_report_status(unusable_kokkos FATAL_ERROR "Kokkos_ROOT is ${_assay_root}, which contains no installed "
                        "Kokkos (no lib/cmake/Kokkos/KokkosConfig.cmake).")
  endif()
  if(Kokkos_DIR AND NOT Kokkos_DIR STREQUAL _assay_config)
    assay_report_status(unusable_kokkos FATAL_ERROR "This build directory tests the Kokkos in ${Kokkos_DIR}, "
                        "not the one in Kokkos_ROOT. Use another directory, or configure with --fresh.")
  endif()
  set(Kokkos_DIR "${_assay_config}" CACHE PATH "The directory that contains KokkosConfig.cmake" FORCE)
endif()

# HIP, SYCL and clang's CUDA need the compiler that built Kokkos. For nvcc, Kokkos's own launcher
# redirects just the sources that use it.
if(Kokkos_DIR AND NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX}
   AND EXISTS "${Kokkos_DIR}/KokkosConfigCommon.cmake")
  file(READ "${Kokkos_DIR}/KokkosConfigCommon.cmake" _assay_text)
  if(NOT _assay_text MATCHES "\\(Kokkos_CXX_COMPILER_ID \"NVIDIA\"\\)"
     AND _assay_text MATCHES "\\(Kokkos_CXX_COMPILER \"([^\"]+)\"\\)")
    set(_assay_compiler "${CMAKE_MATCH_1}")
    assay_get_backends(_assay_devices DEVICE)
    list(JOIN _assay_devices | _assay_devices)
    string(TOUPPER "${_assay_devices}" _assay_devices)
    if(EXISTS "${_assay_compiler}")
      set(CMAKE_CXX_COMPILER "${_assay_compiler}")
    elseif(_assay_text MATCHES "\\(Kokkos_DEVICES [^)]*(${_assay_devices})")
      assay_report_status(unusable_kokkos FATAL_ERROR "This Kokkos was built with ${_assay_compiler}, "
                          "which is not on this machine. Set CXX to a ${CMAKE_MATCH_1} compiler.")
    endif()
  endif()
endif()
