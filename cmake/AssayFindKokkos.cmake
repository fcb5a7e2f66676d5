# Finds Kokkos and checks its version.

include("${CMAKE_CURRENT_LIST_DIR}/AssayDeps.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AssayStatus.cmake")
if(TARGET kokkoscore AND Kokkos_SOURCE_DIR) # built inside the calling project
  get_directory_property(Kokkos_VERSION DIRECTORY "${Kokkos_SOURCE_DIR}" DEFINITION Kokkos_VERSION)
  get_directory_property(Kokkos_DEVICES DIRECTORY "${Kokkos_SOURCE_DIR}" DEFINITION KOKKOS_ENABLED_DEVICES)
  get_directory_property(Kokkos_ARCH DIRECTORY "${Kokkos_SOURCE_DIR}" DEFINITION KOKKOS_ENABLED_ARCH_LIST)
  get_directory_property(Kokkos_OPTIONS DIRECTORY "${Kokkos_SOURCE_DIR}" DEFINITION KOKKOS_ENABLED_OPTIONS)
  get_directory_property(Kokkos_CXX_COMPILER_ID DIRECTORY "${Kokkos_SOURCE_DIR}" DEFINITION KOKKOS_CXX_COMPILER_ID)
  set(Kokkos_DIR "${Kokkos_SOURCE_DIR}")
  set(Kokkos_FOUND TRUE)
elseif(Kokkos_DIR) # chosen by the user, so do not fall back to another
  find_package(Kokkos REQUIRED CONFIG PATHS "${Kokkos_DIR}" NO_DEFAULT_PATH)
elseif(Kokkos_ROOT OR NOT "$ENV{Kokkos_ROOT}" STREQUAL "") # also chosen by the user
  find_package(Kokkos REQUIRED CONFIG PATHS "${Kokkos_ROOT}" "$ENV{Kokkos_ROOT}" NO_DEFAULT_PATH)
else()
  # Skip a system Kokkos that is too old. Kokkos 5's version file rejects a request for 4.6.
  find_package(Kokkos 5 QUIET CONFIG)
  if(NOT Kokkos_FOUND)
    find_package(Kokkos 4.6 QUIET CONFIG)
  endif()
  if(NOT Kokkos_FOUND AND EXISTS "${ASSAY_DEPS}/kokkos.cmake")
    include("${ASSAY_DEPS}/kokkos.cmake")
    find_package(Kokkos REQUIRED CONFIG)
  endif()
endif()
if(NOT Kokkos_FOUND)
  assay_report_status(missing_kokkos FATAL_ERROR
    "No usable Kokkos found. Set Kokkos_ROOT to the prefix of Kokkos 4.6 or later, or on Debian run ci/install-kokkos.")
endif()
if(Kokkos_VERSION VERSION_LESS 4.6)
  set(_assay_found "${Kokkos_DIR}")
  unset(Kokkos_DIR CACHE)
  assay_report_status(unusable_kokkos FATAL_ERROR "Assay needs Kokkos 4.6 or later, but this is Kokkos "
                      "${Kokkos_VERSION}: ${_assay_found}. Set Kokkos_ROOT to a newer one.")
endif()
if(Kokkos_COMPILE_LANGUAGE AND NOT Kokkos_COMPILE_LANGUAGE STREQUAL "CXX")
  assay_report_status(unusable_kokkos FATAL_ERROR
    "This Kokkos was built with Kokkos_ENABLE_COMPILE_AS_CMAKE_LANGUAGE, which Assay does not support.")
endif()
if(Kokkos_VERSION VERSION_GREATER_EQUAL 5.3)
  message(WARNING "Kokkos ${Kokkos_VERSION} is newer than 5.2, the latest version that Assay supports.")
endif()
assay_report_status(found_kokkos STATUS "Testing Kokkos ${Kokkos_VERSION} (${Kokkos_DEVICES}) in ${Kokkos_DIR}")

# ci/validate sets this. Installing preserves modification times, so a changed header can be older than
# the objects compiled from it. A changed definition rebuilds exactly the sources that use Kokkos.
if(ASSAY_KOKKOS_CHECKSUM)
  set_property(TARGET Kokkos::kokkoscore APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS
               ASSAY_KOKKOS_CHECKSUM=${ASSAY_KOKKOS_CHECKSUM})
endif()
