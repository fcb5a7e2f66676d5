assay_add_library(diff PROFILE fast SOURCES case_diff.cpp diff.cpp launch_diff.cpp device_sheet_diff.cpp timing_diff.cpp
  dispatch.cpp dispatch_matching.cpp kernel_change.cpp kernel_diff.cpp kernel_metrics.cpp matching.cpp
  occupancy.cpp occupancy_loss.cpp placeholder_diff.cpp replacements.cpp spill_regression.cpp target_loss.cpp)
target_link_libraries(assay_diff PUBLIC assay_symbols assay_results)
