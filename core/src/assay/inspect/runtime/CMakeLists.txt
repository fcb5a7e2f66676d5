# The backend-independent code that needs no Kokkos, and so no device compiler.
assay_add_library(runtime SOURCES kernel_cache.cpp print_results.cpp)
target_link_libraries(assay_runtime PUBLIC assay_symbols)
if(TARGET assay_binary)
  target_link_libraries(assay_runtime PRIVATE assay_binary)
  target_compile_definitions(assay_runtime PRIVATE ASSAY_HAS_BINARY_READER)
endif()
