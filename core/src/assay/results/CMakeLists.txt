# The test programs and the command share this library, so it needs only header-only libraries.
assay_add_library(results PROFILE balanced
  SOURCES assessment.cpp configurations.cpp environment.cpp fleet.cpp fleet_platform.cpp launches.cpp merge.cpp
          node_poll.cpp report_baseline.cpp requests.cpp timings.cpp trace_ranks.cpp trace_records.cpp trace_runs.cpp)
target_link_libraries(assay_results PUBLIC assay_serialization)

if(ASSAY_TOMLPLUSPLUS_INCLUDE) # only the test programs apply known faults
  add_subdirectory(known_faults)
endif()
