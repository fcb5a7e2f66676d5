# The parts of `assay check` that the matchers do not need: baselines and traces.
assay_add_library(budget_check PROFILE fast SOURCES baseline_check.cpp baseline_update.cpp launch_check.cpp)
target_link_libraries(assay_budget_check PUBLIC assay_budget assay_diff)
