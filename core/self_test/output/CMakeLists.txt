assay_self_test(output LIBRARIES assay_test_support
  SOURCES report_output_test.cpp summary_test.cpp table_test.cpp)

if(ASSAY_CROSS_COMPILE)
  add_test(NAME report.page COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/page.sh" $<TARGET_FILE:assay>)
  set_tests_properties(report.page PROPERTIES LABELS self TIMEOUT 300)
endif()
