# All of assay-bench but the kernels. It needs no Kokkos, and so no device compiler.
assay_add_library(bench PROFILE cold SOURCES array.cpp bench.cpp main.cpp settings.cpp tables.cpp)
target_include_directories(assay_bench SYSTEM PRIVATE "${ASSAY_CLI11_INCLUDE}")
target_link_libraries(assay_bench PRIVATE assay_tuning assay_results assay_table assay_kokkos_session)
