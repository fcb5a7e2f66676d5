# Runs after ctest, in the build directory, and prints the summary of the run. ctest shows no output of
# passing tests, and the summary lists the known faults.
if(EXISTS "${CMAKE_CURRENT_BINARY_DIR}/report/summary.txt")
  execute_process(COMMAND "${CMAKE_COMMAND}" -E echo "")
  execute_process(COMMAND "${CMAKE_COMMAND}" -E cat report/summary.txt)
endif()
