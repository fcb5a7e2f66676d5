assay_self_test(fuzz LIBRARIES assay_test_support SOURCES mutation_test.cpp targets.cpp)

# Only `run`, beside this file, configures a build in which the fuzzer links.
add_executable(assay-fuzz EXCLUDE_FROM_ALL fuzzer.cpp targets.cpp)
target_link_options(assay-fuzz PRIVATE -fsanitize=fuzzer)
target_link_libraries(assay-fuzz PRIVATE assay_test_support)
