# As assay_self_test, but for Kokkos's compiler. On CUDA the build type's optimisation is kept.
set(profile cold)
if(Kokkos_ENABLE_CUDA)
  set(profile unity)
endif()
add_executable(assay-test-tuning constraints_test.cpp policies_test.cpp search_test.cpp)
assay_set_compile_profile(assay-test-tuning ${profile})
target_link_libraries(assay-test-tuning PRIVATE Assay::inspect assay_model GTest::gmock_main)
# Their host threads spin at each barrier unless told to sleep, which starves tests beside them.
gtest_discover_tests(assay-test-tuning TEST_PREFIX self. DISCOVERY_MODE PRE_TEST
                     PROPERTIES LABELS self TIMEOUT 120 ENVIRONMENT OMP_WAIT_POLICY=passive)
