assay_self_test(tools LIBRARIES assay_test_support
  SOURCES cli_test.cpp input_files_test.cpp)
if(ASSAY_WITH_KOKKOS)
  add_subdirectory(bench)
endif()
