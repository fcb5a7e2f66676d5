assay_self_test(budget LIBRARIES assay_test_support
  SOURCES budget_gates_test.cpp budget_test.cpp check_command_test.cpp)
# Written by release 0.1.0, whose baseline entries do not record their kernels.
target_compile_definitions(assay-test-budget PRIVATE
  ASSAY_UNRECORDED_BASELINE="${CMAKE_CURRENT_SOURCE_DIR}/unrecorded_baseline.toml")
