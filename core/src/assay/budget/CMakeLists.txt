# The budget rules need only header-only libraries, because the matchers share them.
assay_add_library(budget SOURCES budget.cpp budget_toml.cpp placeholder_check.cpp PUBLIC_HEADERS budget.hpp)
target_include_directories(assay_budget SYSTEM PRIVATE "${ASSAY_TOMLPLUSPLUS_INCLUDE}")
target_link_libraries(assay_budget PUBLIC assay_model PRIVATE assay_symbols)
assay_set_source_profile(budget_toml.cpp toml_parser)

if(ASSAY_COMMAND_ENABLED)
  add_subdirectory(check)
endif()
