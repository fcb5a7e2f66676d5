# The writers that the test programs share with the command. They need no optional library.
add_subdirectory(table)
assay_add_library(output PROFILE balanced SOURCES case_text.cpp configuration_sections.cpp
                  device_sheet_text.cpp finding_sections.cpp overview.cpp junit.cpp summary_text.cpp)
target_link_libraries(assay_output PUBLIC assay_table assay_results)

if(ASSAY_COMMAND_ENABLED)
  add_subdirectory(views)
  add_subdirectory(page)
  add_subdirectory(writers)
endif()
