# End-to-end tests: Assay installed outside the checkout, and run with the commands of the docs.

# Tests that need no built program.
foreach(name IN ITEMS docs options)
  add_test(NAME job.${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh" "${CMAKE_CURRENT_BINARY_DIR}/work")
  set_tests_properties(job.${name} PROPERTIES LABELS "self;job" TIMEOUT 120)
endforeach()

file(REAL_PATH "${Kokkos_DIR}" kokkos)
file(REAL_PATH "${ASSAY_DEPS}/kokkos" default_kokkos)
cmake_path(IS_PREFIX default_kokkos "${kokkos}" is_default)
if(NOT TARGET assay OR NOT is_default) # the tests copy and modify the default Kokkos
  message(STATUS "Not building the tests of an installed Assay, which need the command and the default Kokkos")
  return()
endif()

# add_job_test(<name> [<test property>...]): runs the script <name>.sh.
function(add_job_test name)
  add_test(NAME job.${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh" "${CMAKE_CURRENT_BINARY_DIR}/work"
           $<TARGET_FILE_DIR:assay>)
  set_tests_properties(job.${name} PROPERTIES LABELS "self;job" TIMEOUT 900 ${ARGN} ENVIRONMENT
    "Kokkos_ROOT=${default_kokkos}/usr;ASSAY_DEPS=${ASSAY_DEPS};toolchains_directory=${ASSAY_TOOLCHAINS}")
endfunction()

add_job_test(install FIXTURES_SETUP installed COST 1000)
add_job_test(fetch COST 900)
add_job_test(own_project FIXTURES_REQUIRED installed FIXTURES_SETUP built COST 800)
add_job_test(ci FIXTURES_REQUIRED installed FIXTURES_SETUP built COST 800)
add_job_test(tutorial FIXTURES_REQUIRED built COST 800)
add_job_test(triage FIXTURES_REQUIRED built DEPENDS job.tutorial COST 800) # reconfigures the build of job.ci
add_job_test(bench)
add_job_test(results)
if(ASSAY_CROSS_COMPILE)
  add_job_test(templates)
  # docs/guides/new-hardware.md on a real Slurm, which ci/install-toolchains installs.
  add_test(NAME job.new_hardware COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/new_hardware.sh"
           "${CMAKE_CURRENT_BINARY_DIR}/fleet" "${PROJECT_BINARY_DIR}")
  set_tests_properties(job.new_hardware PROPERTIES LABELS "self;job" TIMEOUT 600 SKIP_RETURN_CODE 77)
endif()
