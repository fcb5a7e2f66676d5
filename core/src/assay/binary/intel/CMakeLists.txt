assay_add_library(binary_intel PROFILE fast SOURCES disassembler.cpp spirv.cpp zebin.cpp)
target_include_directories(assay_binary_intel SYSTEM PRIVATE ${ASSAY_READER_INCLUDE_DIRS})
target_link_libraries(assay_binary_intel PUBLIC assay_binary_container PRIVATE ${ASSAY_READER_LIBRARIES})
