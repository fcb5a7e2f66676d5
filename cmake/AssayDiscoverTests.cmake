# Runs inside ctest: lists the cases of a program of assay_add_tests(), and registers them as tests.

include("${CMAKE_CURRENT_LIST_DIR}/AssayBackends.cmake")
set(_assay_claim_results "${CMAKE_CURRENT_LIST_DIR}/../tools/scripts/claim-results")

# For a program that cannot list its cases: replaces the previous run's report with one that contains
# the error, and aborts ctest, whichever tests were selected.
function(_assay_abort_run name directory token error)
  string(STRIP "${error}" error)
  string(REGEX REPLACE "^assay: " "" error "${error}")
  if(error MATCHES "libcuda\\.so")
    set(error "the cuda backend has no usable device: the NVIDIA driver (libcuda.so.1) is missing")
  endif()
  string(REGEX REPLACE "[\\\\\"]" "\\\\\\0" escaped_error "${error}")
  string(REGEX REPLACE "[\t\r\n]" " " escaped_error "${escaped_error}")
  set(ENV{ASSAY_RUN_TOKEN} "${token}")
  execute_process(COMMAND "${_assay_claim_results}" "${directory}" RESULT_VARIABLE claim_status)
  if(NOT claim_status EQUAL 0)
    message(FATAL_ERROR " assay: ${error}")
  endif()
  string(REGEX REPLACE "[^A-Za-z0-9._-]" "_" node "$ENV{ASSAY_NODE}")
  file(WRITE "${directory}/report.json" "{\"schema\": 1, \"complete\": false,
  \"environment\": {\"host\": {\"node\": \"${node}\"}}, \"cases\": [
  {\"id\": \"${name}.start\", \"status\": \"fail\", \"findings\": [{\"status\": \"fail\", \"message\": \"${escaped_error}\"}]}]}\n")
  message(FATAL_ERROR " assay: ${error}")
endfunction()

# Writes a CTest resource file for <count> GPUs. Each GPU runs up to 16 cases at once, and CTest
# assigns each case to the GPU with the most free slots.
function(_assay_write_resources file count)
  if(EXISTS "${file}")
    file(STRINGS "${file}" generated_line REGEX "^{\"version\": {\"major\": 1, \"minor\": 0}, .*\"slots\": 16}]}]}$")
    if(NOT generated_line)
      message(FATAL_ERROR " assay: ${file} was not written by Assay, so it is not replaced; move it")
    endif()
  endif()
  set(gpus "")
  math(EXPR last "${count} - 1")
  foreach(id RANGE ${last})
    list(APPEND gpus "{\"id\": \"${id}\", \"slots\": 16}")
  endforeach()
  list(JOIN gpus ", " gpus)
  file(WRITE "${file}" "{\"version\": {\"major\": 1, \"minor\": 0}, \"local\": [{\"gpus\": [${gpus}]}]}\n")
endfunction()

# assay_discover_tests(<name> <program> <results directory> <cmake> [NO_FIXTURES])
# With NO_FIXTURES, the caller claims the directory and runs the start and finish steps.
function(assay_discover_tests name program directory cmake)
  cmake_parse_arguments(PARSE_ARGV 4 arg NO_FIXTURES "" "")
  if(arg_NO_FIXTURES)
    set(token "$ENV{ASSAY_RUN_TOKEN}")
  else()
    string(RANDOM LENGTH 20 token)
  endif()
  if(NOT EXISTS "${program}")
    _assay_abort_run(${name} "${directory}" "${token}" "${name} is not built")
  endif()
  execute_process(COMMAND "${cmake}" -E env ASSAY_STEP=list "${program}" RESULT_VARIABLE status
                  OUTPUT_VARIABLE listing ERROR_VARIABLE error TIMEOUT 120)
  if(NOT status EQUAL 0 OR NOT listing MATCHES "timeout ([0-9]+)\n")
    _assay_abort_run(${name} "${directory}" "${token}" "${error}")
  endif()
  # The program enforces the timeout of each point. This one only catches a hung supervisor.
  math(EXPR timeout "${CMAKE_MATCH_1} * 10")

  set(multi_gpu_backend "none")
  if(listing MATCHES "spread ([a-z]+) ([0-9]+)\n")
    set(multi_gpu_backend ${CMAKE_MATCH_1})
    _assay_write_resources("${directory}/gpus.json" ${CMAKE_MATCH_2})
    if(NOT CTEST_RESOURCE_SPEC_FILE) # ctest's own --resource-spec-file overrides both
      set(CTEST_RESOURCE_SPEC_FILE "${directory}/gpus.json" PARENT_SCOPE)
    endif()
  endif()

  # Busy-waiting threads would starve concurrent cases.
  set(environment "ASSAY_RESULTS=${directory}" "ASSAY_RUN_TOKEN=${token}" OMP_WAIT_POLICY=passive)
  if(NOT arg_NO_FIXTURES)
    add_test(${name}.start "${_assay_claim_results}" "${directory}" "${program}")
    add_test(${name}.finish "${program}")
    set_tests_properties(${name}.start PROPERTIES FIXTURES_SETUP ${name} TIMEOUT ${timeout}
                         ENVIRONMENT "${environment};ASSAY_STEP=start")
    set_tests_properties(${name}.finish PROPERTIES FIXTURES_CLEANUP ${name} TIMEOUT ${timeout}
                         DEPENDS ${name}.start ENVIRONMENT "${environment};ASSAY_STEP=finish")
  endif()

  assay_get_backends(threaded_backends THREADED)
  string(REPLACE ";" "|" threaded_backends "${threaded_backends}")
  string(REGEX MATCHALL "case [^\n]+" lines "${listing}")
  foreach(line IN LISTS lines)
    string(REGEX MATCHALL "[^ ]+" labels "${line}")
    list(POP_FRONT labels keyword id)
    add_test(${id} "${program}" --gtest_filter=${id})
    set_tests_properties(${id} PROPERTIES FIXTURES_REQUIRED ${name} LABELS "${labels}"
                         TIMEOUT ${timeout} SKIP_RETURN_CODE 77 ENVIRONMENT "${environment}")
    if(line MATCHES " (${threaded_backends})$") # races occur only if the threads run in parallel
      set_tests_properties(${id} PROPERTIES PROCESSORS 4)
    endif()
    if(line MATCHES " ${multi_gpu_backend}$")
      set_tests_properties(${id} PROPERTIES RESOURCE_GROUPS gpus:1)
    endif()
    if(id MATCHES "(^|[./])DISABLED_")
      set_tests_properties(${id} PROPERTIES DISABLED TRUE)
    endif()
  endforeach()
endfunction()
