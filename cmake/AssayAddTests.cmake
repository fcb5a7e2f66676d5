# assay_add_tests(<name> SOURCES <source>...
#                 [CUDA_SOURCES ...] [HIP_SOURCES ...] [SYCL_SOURCES ...] [HOST_SOURCES ...]
#                 [BACKENDS <backend>...] [LIBRARIES <target>...] [KNOWN_FAULTS <file>...]
#                 [SINGLE_STREAM_TOPICS <topic>...] [PART <word>...] [REPORT_DIR <directory>] [NO_CTEST])
#
# Builds the program <name> from SOURCES, compiled once for each backend of Kokkos, and makes each of
# its cases a CTest test. See docs/reference/writing-tests.md.

include("${CMAKE_CURRENT_LIST_DIR}/AssayBackends.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AssayStatus.cmake")

# Global properties, because the functions are called from directories that have not found Kokkos.
string(TOUPPER "${CMAKE_BUILD_TYPE}" _assay_type)
get_target_property(_assay_options Kokkos::kokkoscore INTERFACE_COMPILE_OPTIONS)
string(REGEX REPLACE "\\$<\\$<[^>]*>:|>|_assay_options-NOTFOUND" "" _assay_options "${_assay_options}")
set_property(GLOBAL PROPERTY assay.kokkos.location "${Kokkos_DIR}")
set_property(GLOBAL PROPERTY assay.kokkos.backends "${Kokkos_DEVICES}")
set_property(GLOBAL PROPERTY assay.kokkos.options "${Kokkos_OPTIONS}")
set_property(GLOBAL PROPERTY assay.kokkos.architectures "${Kokkos_ARCH}")
set_property(GLOBAL PROPERTY assay.kokkos.compiler "${Kokkos_CXX_COMPILER_ID} ${Kokkos_CXX_COMPILER_VERSION}")
set_property(GLOBAL PROPERTY assay.compiler.path "${CMAKE_CXX_COMPILER}")
set_property(GLOBAL PROPERTY assay.compiler.host "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
set_property(GLOBAL PROPERTY assay.compiler.flags "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${_assay_type}} ${_assay_options}")
set_property(GLOBAL PROPERTY assay.compiler.build_type "${CMAKE_BUILD_TYPE}")

# assay_add_suite(): builds the conformance suite in the calling project, and registers its cases.
function(assay_add_suite)
  add_subdirectory("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../core/unit_test" "${CMAKE_CURRENT_BINARY_DIR}/assay-suite.dir")
endfunction()

# assay_category_definitions(<variable> <backend>): sets <variable> to the definitions of TEST_CATEGORY
# and TEST_EXECSPACE for that backend.
function(assay_category_definitions variable backend)
  assay_get_execution_space(execution_space ${backend})
  if(NOT execution_space)
    assay_report_status(unusable_kokkos FATAL_ERROR "Assay has no adapter for Kokkos's ${backend} backend. "
                        "Name the backends to test in ASSAY_BACKENDS.")
  endif()
  set(${variable} TEST_CATEGORY=${backend} TEST_EXECSPACE=${execution_space} PARENT_SCOPE)
endfunction()

# Writes the source file that embeds the known-fault files and the properties of the build.
function(_assay_write_program_source file toml_files topics part)
  list(TRANSFORM topics REPLACE ".+" "\"\\0\"")
  list(JOIN topics ", " topics)
  set(faults "")
  foreach(toml IN LISTS toml_files)
    get_filename_component(toml "${toml}" ABSOLUTE)
    file(READ "${toml}" text)
    string(APPEND faults "{R\"assay(${toml})assay\", R\"assay(${text})assay\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${toml}")
  endforeach()

  set(properties "")
  foreach(property IN ITEMS kokkos.location kokkos.backends kokkos.options kokkos.architectures
                        kokkos.compiler compiler.path compiler.host compiler.flags compiler.build_type)
    get_property(value GLOBAL PROPERTY assay.${property})
    string(REPLACE ";" " " value "${value}")
    string(STRIP "${value}" value)
    string(APPEND properties "{\"${property}\", R\"assay(${value})assay\"},\n")
  endforeach()

  if(part)
    list(JOIN part " " part)
    string(APPEND properties "{\"run.part\", R\"assay(${part})assay\"},\n")
  endif()

  file(CONFIGURE OUTPUT "${file}" @ONLY CONTENT [[
#include <assay/runner/program.hpp>
const assay::runner::Program& assay::runner::program() {
  static const Program instance{{@faults@}, {@properties@}, {@topics@}};
  return instance;
}
]])
endfunction()

function(assay_add_tests name)
  assay_get_backends(device_backends DEVICE)
  list(TRANSFORM device_backends APPEND _SOURCES OUTPUT_VARIABLE device_keywords)
  string(TOUPPER "${device_keywords}" device_keywords)
  cmake_parse_arguments(PARSE_ARGV 1 arg NO_CTEST REPORT_DIR
    "SOURCES;${device_keywords};HOST_SOURCES;BACKENDS;LIBRARIES;KNOWN_FAULTS;SINGLE_STREAM_TOPICS;PART")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "assay_add_tests: unknown arguments ${arg_UNPARSED_ARGUMENTS}")
  endif()
  get_property(enabled_backends GLOBAL PROPERTY assay.kokkos.backends)
  string(TOLOWER "${enabled_backends}" enabled_backends)
  set(CMAKE_CXX_EXTENSIONS OFF) # nvcc does not support them
  if(NOT arg_BACKENDS)
    set(arg_BACKENDS ${enabled_backends})
  endif()
  if(NOT arg_REPORT_DIR)
    set(arg_REPORT_DIR "${CMAKE_BINARY_DIR}/report/${name}")
  endif()

  set(program_source "${CMAKE_CURRENT_BINARY_DIR}/${name}_program.cpp")
  _assay_write_program_source("${program_source}" "${arg_KNOWN_FAULTS}" "${arg_SINGLE_STREAM_TOPICS}" "${arg_PART}")
  add_library(${name}_program OBJECT "${program_source}")
  target_link_libraries(${name}_program PRIVATE Assay::support)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE ${name}_program Assay::testing ${arg_LIBRARIES})

  foreach(backend IN LISTS arg_BACKENDS)
    if(NOT backend IN_LIST enabled_backends)
      assay_report_status(invalid_selection FATAL_ERROR "This Kokkos has no ${backend} backend; it has: ${enabled_backends}")
    endif()
    set(kind HOST)
    if(backend IN_LIST device_backends)
      string(TOUPPER ${backend} kind)
    endif()
    if(arg_SOURCES OR arg_${kind}_SOURCES)
      assay_category_definitions(definitions ${backend})
      add_library(${name}_${backend} OBJECT ${arg_SOURCES} ${arg_${kind}_SOURCES})
      target_compile_definitions(${name}_${backend} PRIVATE ${definitions})
      target_link_libraries(${name}_${backend} PRIVATE Assay::testing ${arg_LIBRARIES})
      target_link_libraries(${name} PRIVATE ${name}_${backend})
    endif()
  endforeach()

  # The cases are listed when ctest starts, not after linking: building needs no GPU driver.
  set(script "${CMAKE_CURRENT_BINARY_DIR}/${name}_tests.cmake")
  file(GENERATE OUTPUT "${script}" CONTENT "
include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/AssayDiscoverTests.cmake]==])
assay_discover_tests(${name} [==[$<TARGET_FILE:${name}>]==] [==[${arg_REPORT_DIR}]==] [==[${CMAKE_COMMAND}]==])
")
  if(NOT arg_NO_CTEST)
    set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${script}")
  endif()
endfunction()
