# assay_add_budget(<target> BUDGET <file> [NAME <test>] [OPTIONS <option of assay check>...])
#
# Adds the CTest test budget.<target>, which checks the kernels of an executable, library or object
# library against a budget, and the build target budget.<target>.update, which writes its baseline.
# The test requires a kernel for every entry, so the update prunes the entries that have none.
function(assay_add_budget target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "BUDGET;NAME" OPTIONS)
  if(NOT TARGET "${target}" OR NOT arg_BUDGET OR DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Usage: assay_add_budget(<target> BUDGET <file> [NAME <test>] [OPTIONS <option>...])")
  endif()
  if(NOT TARGET Assay::assay)
    message(FATAL_ERROR "assay_add_budget() needs the assay command: build Assay with ASSAY_WITH_COMMAND=ON.")
  endif()
  if(NOT arg_NAME)
    string(REPLACE "::" "." arg_NAME "budget.${target}")
  endif()
  get_filename_component(budget "${arg_BUDGET}" ABSOLUTE)
  get_target_property(type ${target} TYPE)
  set(files "$<TARGET_FILE:${target}>")
  if(type STREQUAL "OBJECT_LIBRARY")
    set(files "$<TARGET_OBJECTS:${target}>")
  endif()

  set(command "$<TARGET_FILE:Assay::assay>" check --budget "${budget}" ${arg_OPTIONS})
  add_test(NAME ${arg_NAME} COMMAND ${command} -- "${files}" COMMAND_EXPAND_LISTS)
  set_tests_properties(${arg_NAME} PROPERTIES LABELS budget)
  add_custom_target(${arg_NAME}.update COMMAND ${command} --update --prune -- "${files}" COMMAND_EXPAND_LISTS VERBATIM)
  add_dependencies(${arg_NAME}.update ${target} Assay::assay)
  add_custom_target(${arg_NAME}.command ALL) # a fetched Assay builds only the targets that others depend on
  add_dependencies(${arg_NAME}.command Assay::assay)
endfunction()
