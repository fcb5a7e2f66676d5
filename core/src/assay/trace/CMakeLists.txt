# The Kokkos Tools library, and a module for each device backend that it loads on demand. None uses Kokkos.

# _assay_add_trace_library(<target> <source>...): exports only the symbols in exports.map.
function(_assay_add_trace_library target)
  add_library(${target} MODULE ${ARGN})
  assay_host_only(${target})
  assay_set_compile_profile(${target} unity)
  set_target_properties(${target} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib" CXX_VISIBILITY_PRESET hidden)
  target_link_libraries(${target} PRIVATE assay_capture Threads::Threads)
  target_link_options(${target} PRIVATE LINKER:--no-undefined
                      "LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map")
  if(PROJECT_IS_TOP_LEVEL)
    install(TARGETS ${target} LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}")
  endif()
  if(NOT target STREQUAL "assay-trace")
    add_dependencies(assay-trace ${target})
  endif()
endfunction()

include(GNUInstallDirs)
_assay_add_trace_library(assay-trace backends.cpp build_id.cpp describe.cpp hooks.cpp live_report.cpp
                         recorder.cpp row_index.cpp signals.cpp)
target_link_libraries(assay-trace PRIVATE assay_serialization assay_symbols)
# Its exit and signal handlers must remain mapped after a dlclose.
target_link_options(assay-trace PRIVATE LINKER:-z,nodelete)

include("${PROJECT_SOURCE_DIR}/cmake/AssayBackends.cmake")
assay_get_backends(device_backends DEVICE)
foreach(backend IN LISTS device_backends)
  add_subdirectory(${backend})
endforeach()
