assay_self_test(binary LIBRARIES assay_test_support
  SOURCES completeness_test.cpp readers_test.cpp stack_test.cpp target_test.cpp)

find_package(CUDAToolkit QUIET)
if(TARGET CUDA::cuda_driver)
  add_executable(assay-compare-with-driver EXCLUDE_FROM_ALL compare_with_driver.cpp)
  assay_host_only(assay-compare-with-driver)
  target_link_libraries(assay-compare-with-driver PRIVATE assay_binary assay_diff CUDA::cuda_driver)
endif()

if(ASSAY_CROSS_COMPILE)
  add_subdirectory(cross)
endif()
