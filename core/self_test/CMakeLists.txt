find_package(GTest REQUIRED)
include(GoogleTest)

# assay_self_test(<name> SOURCES <source>... LIBRARIES <library>... [ENVIRONMENT <name>=<value>]):
# tests of code that needs no Kokkos.
function(assay_self_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" ENVIRONMENT "SOURCES;LIBRARIES")
  add_executable(assay-test-${name} ${arg_SOURCES})
  assay_host_only(assay-test-${name})
  assay_set_compile_profile(assay-test-${name} cold) # GoogleMock's headers cost more than the tests do
  target_link_libraries(assay-test-${name} PRIVATE ${arg_LIBRARIES} GTest::gmock_main)
  list(TRANSFORM arg_ENVIRONMENT PREPEND "ENVIRONMENT;" OUTPUT_VARIABLE environment)
  gtest_discover_tests(assay-test-${name} TEST_PREFIX self. DISCOVERY_MODE PRE_TEST
                       PROPERTIES LABELS self TIMEOUT 120 ${environment})
endfunction()

if(TARGET assay)
  add_subdirectory(support)
  add_subdirectory(binary)
  add_subdirectory(budget)
  add_subdirectory(diff)
  add_subdirectory(fuzz)
  add_subdirectory(output)
  add_subdirectory(results)
  add_subdirectory(serialization)
  add_subdirectory(symbols)
  add_subdirectory(tools)
  add_subdirectory(trace)
endif()
if(ASSAY_WITH_KOKKOS)
  add_subdirectory(runner)
  add_subdirectory(scripts)
  add_subdirectory(tuning)
endif()
