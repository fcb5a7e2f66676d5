if(NOT TARGET assay-bench) # CLI11 is missing
  return()
endif()
assay_self_test(bench LIBRARIES assay_serialization SOURCES bench_test.cpp ENVIRONMENT OMP_WAIT_POLICY=passive)
file(GENERATE OUTPUT bench_program.hpp CONTENT "#define BENCH_PROGRAM \"$<TARGET_FILE:assay-bench>\"\n")
target_include_directories(assay-test-bench PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
add_dependencies(assay-test-bench assay-bench)
