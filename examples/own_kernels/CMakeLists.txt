cmake_minimum_required(VERSION 3.25)
project(OwnKernels LANGUAGES CXX)

set(ASSAY_REPOSITORY "" CACHE STRING "A git URL to fetch Assay from, in place of an installed one")
if(ASSAY_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(Assay GIT_REPOSITORY "${ASSAY_REPOSITORY}" GIT_TAG main)
  FetchContent_MakeAvailable(Assay)
else()
  find_package(Assay REQUIRED)
endif()

enable_testing()
assay_add_suite()                                # the conformance suite, on this project's Kokkos
assay_add_tests(flux-tests SOURCES TestFlux.cpp) # this project's own functors
