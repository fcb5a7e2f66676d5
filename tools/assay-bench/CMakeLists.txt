find_path(ASSAY_CLI11_INCLUDE CLI/CLI.hpp)
if(NOT ASSAY_CLI11_INCLUDE)
  message(STATUS "Not building assay-bench, which needs the headers of CLI11 (libcli11-dev)")
  return()
endif()

add_subdirectory(driver EXCLUDE_FROM_ALL)
add_executable(assay-bench kokkos_backend.cpp)
target_link_libraries(assay-bench PRIVATE assay_bench Assay::inspect)

if(ASSAY_CROSS_COMPILE)
  set(objects "")
  foreach(target IN ITEMS sm_90 gfx90a spir64)
    assay_cross_compile(objects TARGET ${target} SOURCES kokkos_backend.cpp
                        OPTIONS -O0 -DASSAY_BENCH_DEFAULT_BACKEND_ONLY)
  endforeach()
  add_custom_target(assay-cross-bench ALL DEPENDS ${objects})
endif()
