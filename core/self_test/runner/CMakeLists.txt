string(TOLOWER "${Kokkos_DEVICES}" backends)
list(FILTER backends EXCLUDE REGEX "cuda|hip|sycl")
list(GET backends 0 backend)
assay_add_tests(assay-fixture SOURCES fixture/TestFixture.cpp fixture/TestInterface.cpp
                fixture/TestSheet.cpp BACKENDS ${backend} NO_CTEST)
assay_set_compile_profile(assay-fixture_${backend} unoptimized)

assay_self_test(runner
  SOURCES contention_test.cpp ctest_test.cpp device_sheet_test.cpp end_to_end_test.cpp matchers_test.cpp
  LIBRARIES assay_output assay_known_faults assay_runtime)
add_dependencies(assay-test-runner assay-fixture)
target_compile_definitions(assay-test-runner PRIVATE
  FIXTURE_PROGRAM="$<TARGET_FILE:assay-fixture>" FIXTURE_BACKEND="${backend}"
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" CMAKE_PROGRAM="${CMAKE_COMMAND}" CTEST_PROGRAM="${CMAKE_CTEST_COMMAND}")
