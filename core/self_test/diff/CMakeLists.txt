assay_self_test(diff LIBRARIES assay_test_support
  SOURCES diff_gates_test.cpp diff_test.cpp gate_properties_test.cpp occupancy_test.cpp)

find_package(CUDAToolkit QUIET)
if(CUDAToolkit_FOUND) # for cuda_occupancy.h
  target_include_directories(assay-test-diff SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
endif()
