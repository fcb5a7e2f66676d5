# The optimisation level and unity build settings of Assay's own targets. Every user compiles Assay,
# so only performance-critical code is optimised.
#
#   Profile      Optimisation in Release    Translation units
#   default      that of the build type     one for each source
#   unity        that of the build type     one
#   fast         -O2                        one
#   balanced     -O1                        one
#   cold         -O0, in every build type   one
#   unoptimized  -O0, in every build type   one for each source
#
# An executable that links `fast` code must not be compiled at -O0 itself: the linker would select
# its unoptimised copies of inline functions such as std::string's.

# assay_set_compile_profile(<target> <profile>)
function(assay_set_compile_profile target profile)
  if(NOT profile MATCHES "^(default|unity|fast|balanced|cold|unoptimized)$")
    message(FATAL_ERROR "${target}: unknown compile profile \"${profile}\"")
  endif()
  set(options_fast $<$<CONFIG:Release>:-O2>)
  set(options_balanced $<$<CONFIG:Release>:-O1>)
  set(options_cold -O0)
  set(options_unoptimized -O0)
  target_compile_options(${target} PRIVATE ${options_${profile}})
  if(NOT profile MATCHES "^(default|unoptimized)$")
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()
endfunction()

# assay_set_source_profile(<source> <profile>): gives one source a translation unit of its own.
#
#   json_lexer   lets GCC inline std::string into the JSON lexer, which dominates reading a report
#   toml_parser  toml++ takes twice as long to compile at -O2 as at -O1
#   cold         as above
function(assay_set_source_profile source profile)
  set(options_json_lexer "$<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-O2;-finline-limit=400>")
  set(options_toml_parser $<$<CONFIG:Release>:-O1>)
  set(options_cold -O0)
  if(NOT DEFINED options_${profile})
    message(FATAL_ERROR "${source}: unknown compile profile \"${profile}\"")
  endif()
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                              COMPILE_OPTIONS "${options_${profile}}")
endfunction()

# assay_add_unity_group(<variable> <group> <source>...): appends the sources to the list <variable>,
# and assigns them to the translation unit <group>. Several calls can name the same group.
function(assay_add_unity_group variable group)
  set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP ${group})
  set(${variable} ${${variable}} ${ARGN} PARENT_SCOPE)
endfunction()

# assay_set_suite_profile(<program>): for a program of assay_add_tests(), compiles each unity group as
# one translation unit, and removes the optimisation level from the host code that nvcc compiles.
# Call it at directory scope, in a directory that has no other target: it changes the directory's flags.
#
# nvcc optimises device code at any -O level, and the host code of a test only launches and compares.
# Optimising that host code would take longer than the rest of the build.
function(assay_set_suite_profile program)
  get_property(backends GLOBAL PROPERTY assay.kokkos.backends)
  get_property(kokkos_compiler GLOBAL PROPERTY assay.kokkos.compiler)
  string(TOLOWER "${backends}" backends)
  set(host_level "")
  if(TARGET ${program}_cuda AND kokkos_compiler MATCHES "^NVIDIA")
    string(REGEX MATCH "-O[^ ]*" host_level "${CMAKE_CXX_FLAGS_RELEASE}")
    string(REPLACE "${host_level}" "" flags "${CMAKE_CXX_FLAGS_RELEASE}")
    set(CMAKE_CXX_FLAGS_RELEASE "${flags}" PARENT_SCOPE)
  endif()
  foreach(backend IN LISTS backends)
    if(TARGET ${program}_${backend})
      set_target_properties(${program}_${backend} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
      if(host_level AND NOT backend STREQUAL "cuda")
        target_compile_options(${program}_${backend} PRIVATE $<$<CONFIG:Release>:${host_level}>)
      endif()
    endif()
  endforeach()
endfunction()
