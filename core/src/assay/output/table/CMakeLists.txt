# The Table type, and a writer for each of its formats.
assay_add_library(table PROFILE fast SOURCES csv_table.cpp json_table.cpp markdown_table.cpp
                  parallel_rows.cpp table.cpp text_table.cpp)
target_link_libraries(assay_table PUBLIC assay_serialization)
