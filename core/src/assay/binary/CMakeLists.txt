add_subdirectory(container)
add_subdirectory(nvidia)
add_subdirectory(amd)
add_subdirectory(intel)

assay_add_library(binary PROFILE fast
  SOURCES atomics.cpp catalog.cpp mapping.cpp own_kernels.cpp readers.cpp scan.cpp split.cpp)
target_link_libraries(assay_binary PUBLIC assay_symbols assay_binary_container
  PRIVATE assay_binary_nvidia assay_binary_amd assay_binary_intel)
