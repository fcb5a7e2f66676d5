# The target `tidy`, which ci/lint builds: clang-tidy on each target's sources as one unit. Most of
# its time is spent in headers, so this is several times faster than a run for each source.

find_program(ASSAY_CLANG_TIDY clang-tidy-19 REQUIRED)
add_custom_target(tidy)
file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/tidy")

# assay_tidy(<name> SOURCES <source>... FLAGS <flag>... [PROGRAM <clang-tidy>])
function(assay_tidy name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" PROGRAM "SOURCES;FLAGS")
  if(NOT arg_PROGRAM)
    set(arg_PROGRAM "${ASSAY_CLANG_TIDY}")
  endif()
  assay_write_unit("${PROJECT_BINARY_DIR}/tidy/${name}.cpp" ${arg_SOURCES})
  add_custom_target(tidy-${name} COMMAND_EXPAND_LISTS VERBATIM COMMAND "${arg_PROGRAM}" --quiet
    "--config-file=${PROJECT_SOURCE_DIR}/.clang-tidy" "${PROJECT_BINARY_DIR}/tidy/${name}.cpp"
    -- -std=c++20 -DNDEBUG -fno-caret-diagnostics "-I${PROJECT_SOURCE_DIR}/core/src" "${arg_FLAGS}")
  add_dependencies(tidy tidy-${name})
endfunction()

# assay_tidy_for_gpu(<name> <target> SOURCES <source>... [FLAGS <flag>...]): for sm_90, gfx90a or spir64.
function(assay_tidy_for_gpu name target)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;FLAGS")
  set(flags -isystem "${PROJECT_BINARY_DIR}/cross/${target}/config" -isystem "${ASSAY_KOKKOS_HEADERS}")
  set(program "")
  if(target STREQUAL "sm_90")
    # clang 19 includes these headers, which CUDA 13 or a toolkit without cuRAND no longer has.
    foreach(header IN ITEMS texture_fetch_functions.h curand_mtgp32_kernel.h)
      file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/cross/for_clang/${header}" CONTENT "")
    endforeach()
    get_filename_component(toolkit "${ASSAY_NVCC}/../.." ABSOLUTE)
    list(APPEND flags -xcuda --cuda-host-only -nocudalib --cuda-gpu-arch=sm_90 "--cuda-path=${toolkit}"
         -Wno-unknown-cuda-version -isystem "${PROJECT_BINARY_DIR}/cross/for_clang" -isystem "${toolkit}/include/cccl")
  elseif(target STREQUAL "gfx90a")
    list(APPEND flags -xhip --cuda-host-only --offload-arch=gfx90a -nogpulib)
  else()
    set(program "${ASSAY_TOOLCHAINS}/sycl/bin/compiler/clang-tidy")
    list(APPEND flags -Xclang -fsycl-is-host -isystem "${ASSAY_TOOLCHAINS}/sycl/include")
  endif()
  assay_tidy(${name} SOURCES ${arg_SOURCES} PROGRAM ${program} FLAGS ${flags} ${arg_FLAGS})
endfunction()

# assay_tidy_targets(<directory>): for each target that is compiled in or below the directory.
function(assay_tidy_targets directory)
  get_directory_property(targets DIRECTORY "${directory}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(target_files ${target} SOURCES)
    list(FILTER target_files INCLUDE REGEX "\\.cpp$")
    list(FILTER target_files EXCLUDE REGEX "_program\\.cpp$")
    set(sources "")
    foreach(source IN LISTS target_files)
      get_filename_component(source "${source}" ABSOLUTE BASE_DIR "${directory}")
      list(APPEND sources "${source}")
    endforeach()
    if(sources)
      set(includes "$<FILTER:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,EXCLUDE,^(/usr/include)?$>")
      set(definitions "$<FILTER:$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>,EXCLUDE,^$>")
      assay_tidy(${target} SOURCES ${sources} FLAGS -fopenmp
                 "$<$<BOOL:${includes}>:-I$<JOIN:${includes},$<SEMICOLON>-I>>"
                 "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},$<SEMICOLON>-D>>")
    endif()
  endforeach()
  get_directory_property(children DIRECTORY "${directory}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    assay_tidy_targets("${child}")
  endforeach()
endfunction()
