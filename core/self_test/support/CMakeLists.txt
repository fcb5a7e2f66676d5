# Synthetic binaries, and fixtures that run the real assay command.
add_library(assay_test_support STATIC samples.cpp)
assay_host_only(assay_test_support)
assay_set_compile_profile(assay_test_support cold)
target_include_directories(assay_test_support SYSTEM PRIVATE ${ASSAY_READER_INCLUDE_DIRS})
target_link_libraries(assay_test_support PUBLIC assay_binary assay_writers PRIVATE ${ASSAY_READER_LIBRARIES})
target_compile_definitions(assay_test_support INTERFACE ASSAY_PROGRAM="$<TARGET_FILE:assay>"
  ASSAY_SCHEMA_1_REPORT="${CMAKE_CURRENT_SOURCE_DIR}/../serialization/schema-1.json")
add_dependencies(assay_test_support assay)
