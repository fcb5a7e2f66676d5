# find_package(Assay) provides Assay::assay, assay_add_budget(), Assay::inspect, Assay::testing,
# assay_add_tests() and assay_add_suite(). With `COMPONENTS command` it provides the first two, and
# needs no Kokkos.

include("${CMAKE_CURRENT_LIST_DIR}/AssayTargets.cmake" OPTIONAL) # absent if built without the command
get_filename_component(_assay_sources "${CMAKE_CURRENT_LIST_DIR}/../../assay" ABSOLUTE)
include("${_assay_sources}/cmake/AssayAddBudget.cmake")

if(Assay_FIND_COMPONENTS)
  if(NOT Assay_FIND_COMPONENTS STREQUAL "command" OR NOT TARGET Assay::assay)
    set(Assay_FOUND FALSE)
    set(Assay_NOT_FOUND_MESSAGE "Assay's only component is `command`, if it was built with it.")
  endif()
  return()
endif()

include("${_assay_sources}/cmake/AssayFindKokkos.cmake") # here, so that the caller has Kokkos::kokkos
if(NOT TARGET Assay::inspect)
  add_subdirectory("${_assay_sources}" "${CMAKE_BINARY_DIR}/_deps/assay-build")
endif()
