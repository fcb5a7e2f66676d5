# The format table, and the writers of `assay report`.
assay_add_library(writers PROFILE balanced SOURCES csv_report.cpp json_report.cpp
                  markdown_report.cpp output_formats.cpp report_sections.cpp text_report.cpp)
target_link_libraries(assay_writers PUBLIC assay_page assay_views assay_output)
