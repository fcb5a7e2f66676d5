assay_self_test(serialization LIBRARIES assay_serialization
  SOURCES json_writer_test.cpp report_json_test.cpp)
target_compile_definitions(assay-test-serialization PRIVATE
  ASSAY_SCHEMA_1_REPORT="${CMAKE_CURRENT_SOURCE_DIR}/schema-1.json")

if(ASSAY_CROSS_COMPILE)
  add_test(NAME report.schema COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/schema.sh" $<TARGET_FILE:assay>
           $<TARGET_FILE:assay-test-own-kernels> $<TARGET_FILE:assay-trace-fixture> $<TARGET_FILE:assay-suite>
           $<TARGET_FILE:assay-bench>)
  set_tests_properties(report.schema PROPERTIES LABELS self TIMEOUT 120 ENVIRONMENT OMP_WAIT_POLICY=passive)
endif()
