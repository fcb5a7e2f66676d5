assay_add_library(binary_nvidia PROFILE fast
  SOURCES cubin.cpp cubin_metadata.cpp disassembler.cpp fatbin.cpp ptx.cpp sass.cpp)
target_link_libraries(assay_binary_nvidia PUBLIC assay_binary_container)
