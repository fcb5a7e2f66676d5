# Reports the outcome of the configure step to tools/scripts/build.sh, which sets ASSAY_STATUS_FILE.
# The file has one `<key> <text>` line for each event:
#
#   missing_kokkos     no Kokkos was found, and none was requested
#   unusable_kokkos    the requested Kokkos does not exist or is not supported
#   invalid_selection  the requested backend, case or source does not exist
#   missing_command    the assay command is not built, because libraries are missing
#   missing_bench      assay-bench is not built, because CLI11 is missing
#   found_kokkos       the Kokkos under test
include_guard(GLOBAL)

# assay_report_status(<key> <mode> <text>...): calls message(<mode>), and appends to the status file.
function(assay_report_status key mode)
  set(text "")
  math(EXPR last_index "${ARGC} - 1")
  foreach(index RANGE 2 ${last_index}) # ARGN would split the text at semicolons
    string(APPEND text "${ARGV${index}}")
  endforeach()
  if(DEFINED ENV{ASSAY_STATUS_FILE})
    file(APPEND "$ENV{ASSAY_STATUS_FILE}" "${key} ${text}\n")
  endif()
  message(${mode} "${text}")
endfunction()
