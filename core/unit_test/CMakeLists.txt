# A device compiler takes as long over Kokkos's headers as over a topic, so the sources are compiled in
# thirteen units of about equal cost, which 16 cores build in parallel.
# TestLaunchMechanism_other_file.cpp must be in a different unit from TestLaunchMechanism_graphs.cpp.
set(shared_sources "")
assay_add_unity_group(shared_sources scans reductions/TestReducedValue_teams_and_scans.cpp
                      launch/TestThreadOrder.cpp launch/TestLaunchMechanism_other_file.cpp)
assay_add_unity_group(shared_sources combined_values reductions/TestReducedValue_several.cpp)
assay_add_unity_group(shared_sources reducers reductions/TestReducers.cpp teams/TestTeams.cpp)
assay_add_unity_group(shared_sources block_size launch/TestBlockSize.cpp code_generation/TestProbes.cpp)
assay_add_unity_group(shared_sources team_scratch reductions/TestPartialWarps.cpp teams/TestTeamScratch.cpp)
assay_add_unity_group(shared_sources range_values reductions/TestReducedValue_ranges.cpp teams/TestSizeQueries.cpp
                      range/TestIndexOverflow.cpp)
assay_add_unity_group(shared_sources layout views/TestLayout.cpp views/TestMemorySpaces.cpp)
assay_add_unity_group(shared_sources layout_ranks views/TestLayout_ranks.cpp code_generation/TestCodeGeneration.cpp)
assay_add_unity_group(shared_sources mdrange_low mdrange/TestMDRange_low_ranks.cpp mdrange/TestMDRange_limits.cpp)
assay_add_unity_group(shared_sources mdrange_high mdrange/TestMDRange_high_ranks.cpp range/TestRange.cpp)
assay_add_unity_group(shared_sources atomics atomics/TestAtomics_integers.cpp atomics/TestAtomics.cpp
                      teams/TestTeams_collectives.cpp)
assay_add_unity_group(shared_sources locations reductions/TestReducers_locations.cpp
                      reductions/TestReducers_nested.cpp launch/TestLaunchMechanism_graphs.cpp)
assay_add_unity_group(shared_sources launch launch/TestLaunchMechanism.cpp instances/TestInstances.cpp
                      views/TestLayout_iteration.cpp launch/TestDeviceSheet.cpp)
assay_get_backends(native_kinds DEVICE)
list(APPEND native_kinds host)
foreach(kind IN LISTS native_kinds)
  set(${kind}_sources "")
  assay_add_unity_group(${kind}_sources launch ${kind}/TestNative.cpp)
endforeach()
if(ASSAY_CASE OR ASSAY_SUITE_SOURCES)
  include(Selection.cmake)
endif()

set(report_directory "")
if(CMAKE_PROJECT_NAME STREQUAL "Assay") # else it is one test program among another project's
  set(report_directory "${PROJECT_BINARY_DIR}/report")
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/CTestCustom.cmake" @ONLY CONTENT [[
set(CTEST_CUSTOM_PRE_TEST "\"@CMAKE_COMMAND@\" -E rm -f report/summary.txt")
set(CTEST_CUSTOM_POST_TEST "\"@CMAKE_COMMAND@\" -P \"@PROJECT_SOURCE_DIR@/cmake/AssayPrintSummary.cmake\"")
]])
endif()

assay_add_tests(assay-suite
  SOURCES ${shared_sources}
  CUDA_SOURCES ${cuda_sources}
  HIP_SOURCES ${hip_sources}
  SYCL_SOURCES ${sycl_sources}
  HOST_SOURCES ${host_sources}
  PART ${ASSAY_CASE} ${ASSAY_SUITE_SOURCES}
  BACKENDS ${ASSAY_BACKENDS}
  KNOWN_FAULTS known_faults.toml
  SINGLE_STREAM_TOPICS atomics block_size code_generation device_sheet index_overflow layout mdrange
                       memory_spaces partial_warps probes range reduced_value reducers size_queries teams
                       thread_order
  REPORT_DIR ${report_directory})

if(ASSAY_CROSS_COMPILE)
  include(CrossCompile.cmake)
endif()
assay_set_suite_profile(assay-suite)
