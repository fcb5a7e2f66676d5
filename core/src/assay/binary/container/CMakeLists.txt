assay_add_library(binary_container PROFILE fast SOURCES archive.cpp bundle.cpp compression.cpp
  disassembler.cpp elf.cpp format.cpp host_file.cpp kernel_list.cpp unsupported_format.cpp)
target_include_directories(assay_binary_container SYSTEM PRIVATE ${ASSAY_READER_INCLUDE_DIRS})
target_link_libraries(assay_binary_container PUBLIC assay_model assay_support PRIVATE ${ASSAY_READER_LIBRARIES})
