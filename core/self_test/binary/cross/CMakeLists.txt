# Tests on the output of real compilers. No GPU is needed.

find_program(ASSAY_CUOBJDUMP cuobjdump HINTS "${ASSAY_TOOLCHAINS}/cuda-tools/bin" REQUIRED)
file(REAL_PATH "${ASSAY_HIP_CLANG}" clang)
set(tool_path PATH=path_list_prepend:${ASSAY_OCLOC_DIRECTORY})
foreach(tool IN ITEMS "${ASSAY_CUOBJDUMP}" "${ASSAY_NVCC}" "${clang}")
  get_filename_component(directory "${tool}" DIRECTORY)
  list(APPEND tool_path PATH=path_list_prepend:${directory})
endforeach()

# add_cross_test(<name> [EXPECT <regular expression>] <command>...)
function(add_cross_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" EXPECT "")
  add_test(NAME cross.${name} COMMAND ${arg_UNPARSED_ARGUMENTS} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(cross.${name} PROPERTIES LABELS "self;cross" TIMEOUT 300
                       ENVIRONMENT_MODIFICATION "${tool_path}" PASS_REGULAR_EXPRESSION "${arg_EXPECT}")
endfunction()

set(assay $<TARGET_FILE:assay>)
set(oracles_sm_90 cuobjdump ptxas)
set(oracles_pvc ze_info)
foreach(target IN ITEMS sm_90 gfx90a gfx942 gfx1100 pvc)
  set(object "")
  assay_cross_compile(object TARGET ${target} SOURCES probes.cpp OPTIONS -O2)
  list(APPEND objects ${object})
  set(check ${assay} check --atomics --target ${target} ${object} --budget)
  add_cross_test(probes.${target} ${check} probes.toml)
  add_cross_test(control.${target} EXPECT "^verdict[^\n]*\n(exceeded [^\n]*\n)+\n4 violations" ${check} control.toml)
  if(NOT oracles_${target})
    set(oracles_${target} readelf)
  endif()
  foreach(oracle IN LISTS oracles_${target})
    add_cross_test(${oracle}.${target} ../compare-with-vendor ${assay} ${oracle} ${object})
  endforeach()
endforeach()

assay_cross_compile(steps TARGET sm_90 SOURCES steps.cpp OPTIONS -O2)
assay_cross_compile(steps TARGET sm_90 SOURCES steps.cpp OPTIONS -O2 -DNEWER SUFFIX newer)
add_cross_test(inserted_lambda_is_no_regression ${assay} diff ${steps} --name "*lambda*")
add_cross_test(launch_bound_is_a_regression ${assay} diff ${steps} EXPECT
  "worse [^\n]*RegisterPressure<40>[^\n]*launch bound added: registers [0-9]+ -> 64, now spills.*lambda#1 [^\n]*new kernel, spills.*1 regression")

add_cross_test(formats.nvidia ./formats.sh nvidia ${assay} "${ASSAY_NVCC}")
add_cross_test(formats.amd ./formats.sh amd ${assay} "${ASSAY_HIP_CLANG}" -Wno-unused-command-line-argument
           "--rocm-device-lib-path=${ASSAY_TOOLCHAINS}/rocm/lib/amdgcn/bitcode"
           "-I${PROJECT_BINARY_DIR}/cross/gfx90a/config")
add_cross_test(formats.intel ./formats.sh intel ${assay} "${ASSAY_ICPX}")
add_cross_test(amd_occupancy ./amd_occupancy.sh ${assay} "${ASSAY_HIP_CLANG}")
assay_tidy_for_gpu(sycl-sample spir64 SOURCES "${CMAKE_CURRENT_SOURCE_DIR}/plain_sycl.cpp")

add_custom_target(assay-cross-probes ALL DEPENDS ${objects} ${steps})

set(plain "${CMAKE_CURRENT_BINARY_DIR}/plain.o")
add_custom_command(OUTPUT "${plain}" DEPENDS plain.cu VERBATIM COMMAND "${ASSAY_NVCC}"
  -gencode arch=compute_90a,code=sm_90a -Xcompiler -fPIC -c "${CMAKE_CURRENT_SOURCE_DIR}/plain.cu" -o "${plain}")
assay_self_test(own-kernels SOURCES own_kernels_test.cpp "${plain}" LIBRARIES assay_binary CUDA::cudart_static)
assay_add_budget(assay-test-own-kernels BUDGET plain.toml)
assay_add_budget(assay-test-own-kernels BUDGET control.toml NAME budget.control OPTIONS --format csv)
set_tests_properties(budget.control PROPERTIES PASS_REGULAR_EXPRESSION "unmatched,.*matches no kernel")
