cmake_minimum_required(VERSION 3.25)
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}/cmake")

option(ASSAY_WITH_KOKKOS "Build the library and the suite, which need Kokkos" ON)
set(ASSAY_WITH_COMMAND AUTO CACHE STRING "Build the assay command: ON, OFF, or AUTO if its libraries are found")
option(ASSAY_SELF_TESTS "Build the tests of Assay itself" OFF)
option(ASSAY_CROSS_COMPILE "Compile for CUDA, HIP and SYCL against Kokkos's headers alone" OFF)

if(ASSAY_WITH_KOKKOS)
  include(AssaySelectKokkos) # before project(): it may choose the compiler
endif()
project(Assay VERSION 0.1.0 LANGUAGES CXX)

include(AssayTargets)
enable_testing()
if(ASSAY_WITH_KOKKOS)
  include(AssayFindKokkos)
endif()
if(ASSAY_CROSS_COMPILE)
  include(AssayCrossCompile)
endif()

add_subdirectory(core/src/assay)
if(ASSAY_SELF_TESTS)
  add_subdirectory(core/self_test)
endif()
