assay_add_library(testing PROFILE cold SOURCES contention.cpp expect.cpp point.cpp
                  PUBLIC_HEADERS budget_matcher.hpp contention.hpp expect.hpp matchers.hpp point.hpp test.hpp)
target_compile_definitions(assay_testing INTERFACE ASSAY_TESTING)
# Its own sources do not use Kokkos, and so must not get Kokkos's compile options.
target_link_libraries(assay_testing PUBLIC assay_runner INTERFACE assay_inspect assay_probes)
