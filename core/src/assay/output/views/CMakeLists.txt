# The tables of kernels, launches, changes, violations, limits and timings.
assay_add_library(views PROFILE fast SOURCES budget_view.cpp diff_view.cpp kernel_view.cpp
                  launch_view.cpp result_tables.cpp)
target_link_libraries(assay_views PUBLIC assay_budget_check assay_results assay_table)
