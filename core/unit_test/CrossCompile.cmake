# Compiles the library and the suite for CUDA, HIP and SYCL, so that CI checks the code of every backend.
# Sources are compiled in a few large units, because a device compiler takes seconds to parse Kokkos's
# headers alone.

set(library "${PROJECT_SOURCE_DIR}/core/src/assay")
set(backends cuda hip sycl)
set(targets sm_90 gfx90a spir64)
set(objects "")
foreach(backend target IN ZIP_LISTS backends targets)
  set(capture "${library}/capture/${backend}/capture.cpp") # its declarations conflict with the vendor's headers
  set(backend_sources "${library}/inspect/${backend}/runtime.cpp" ${backend}/TestNative.cpp)
  set(library_unit "${PROJECT_BINARY_DIR}/cross/${backend}_library.cpp")
  assay_write_unit("${library_unit}" "${library}/inspect/${backend}/runtime.cpp"
    "${library}/inspect/observe.cpp" "${library}/probes/buffer.cpp"
    "${library}/runner/session/kokkos_session.cpp" ../perf_test/InspectLatency.cpp)
  set(units "${capture}" "${library_unit}")
  set(sources ${shared_sources} ${backend}/TestNative.cpp)
  list(LENGTH sources count)
  math(EXPR last "${count} - 1")
  foreach(first RANGE 0 ${last} 8)
    list(SUBLIST sources ${first} 8 batch)
    assay_write_unit("${PROJECT_BINARY_DIR}/cross/${backend}_suite_${first}.cpp" ${batch})
    list(APPEND units "${PROJECT_BINARY_DIR}/cross/${backend}_suite_${first}.cpp")
  endforeach()

  assay_category_definitions(definitions ${backend})
  list(TRANSFORM definitions PREPEND -D)
  list(APPEND definitions -DASSAY_TESTING)
  assay_cross_compile(objects TARGET ${target} SOURCES ${units} OPTIONS -O0 ${definitions})
  assay_tidy_for_gpu(${backend}-capture ${target} SOURCES "${capture}")
  assay_tidy_for_gpu(${backend} ${target} SOURCES ${backend_sources} FLAGS ${definitions})
endforeach()
add_custom_target(assay-cross-suite ALL DEPENDS ${objects})
