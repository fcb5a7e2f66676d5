# Compiles sources for GPU backends against the headers of a Kokkos that was built without them, so
# that CI needs neither a GPU nor a GPU build of Kokkos. The objects cannot be linked.

set(ASSAY_TOOLCHAINS "$ENV{HOME}/.cache/assay/toolchains" CACHE PATH "See ci/install-toolchains")
find_package(CUDAToolkit REQUIRED) # the nvcc on PATH may be a wrapper outside the toolkit
set(ASSAY_NVCC "${CUDAToolkit_BIN_DIR}/nvcc")
find_program(ASSAY_HIP_CLANG clang++-19 REQUIRED)
find_program(ASSAY_ICPX icpx HINTS "${ASSAY_TOOLCHAINS}/sycl/bin" REQUIRED)
find_program(ASSAY_OCLOC ocloc HINTS "${ASSAY_TOOLCHAINS}/ocloc/bin" REQUIRED)
get_filename_component(ASSAY_OCLOC_DIRECTORY "${ASSAY_OCLOC}" DIRECTORY)
get_target_property(ASSAY_KOKKOS_HEADERS Kokkos::kokkoscore INTERFACE_INCLUDE_DIRECTORIES)

# Writes the configuration headers that a build of Kokkos for `backend` would have.
function(_assay_write_kokkos_config directory backend)
  string(TOUPPER ${backend} BACKEND)
  math(EXPR version "${Kokkos_VERSION_MAJOR} * 10000 + ${Kokkos_VERSION_MINOR} * 100 + ${Kokkos_VERSION_PATCH}")
  set(config "#pragma once\n#define KOKKOS_VERSION ${version}\n")
  foreach(part IN ITEMS MAJOR MINOR PATCH)
    string(APPEND config "#define KOKKOS_VERSION_${part} ${Kokkos_VERSION_${part}}\n")
  endforeach()
  foreach(macro IN ITEMS ENABLE_SERIAL ENABLE_CXX20 ENABLE_IMPL_MDSPAN ENABLE_COMPLEX_ALIGN
                         ENABLE_${BACKEND} ${ARGN})
    string(APPEND config "#define KOKKOS_${macro}\n")
  endforeach()
  set(setup "#include <setup/Kokkos_Setup_${BACKEND}.hpp>\n")
  if(backend STREQUAL "cuda")
    set(setup "#include <setup/Kokkos_Setup_Cuda.hpp>\n")
  elseif(backend STREQUAL "hip") # Debian's HIP 5.2 has no hip_bf16.h
    string(APPEND setup "#undef KOKKOS_IMPL_HALF_TYPE_DEFINED\n#undef KOKKOS_IMPL_BHALF_TYPE_DEFINED\n"
                        "#undef KOKKOS_HALF_IS_FULL_TYPE_ON_ARCH\n#include <hip_for_clang_19.hpp>\n")
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/hip_for_clang_19.hpp.in" "${directory}/hip_for_clang_19.hpp" COPYONLY)
    foreach(part IN ITEMS Impl_Type Conversion MathematicalFunctions)
      file(CONFIGURE OUTPUT "${directory}/HIP/Kokkos_HIP_Half_${part}.hpp" CONTENT "")
    endforeach()
  endif()
  file(CONFIGURE OUTPUT "${directory}/KokkosCore_config.h" CONTENT "${config}")
  file(CONFIGURE OUTPUT "${directory}/KokkosCore_Config_SetupBackend.hpp" CONTENT "#pragma once\n${setup}")
  file(CONFIGURE OUTPUT "${directory}/KokkosCore_Config_FwdBackend.hpp" CONTENT
       "#include <fwd/Kokkos_Fwd_SERIAL.hpp>\n#include <fwd/Kokkos_Fwd_${BACKEND}.hpp>\n")
  file(CONFIGURE OUTPUT "${directory}/KokkosCore_Config_DeclareBackend.hpp" CONTENT
       "#include <decl/Kokkos_Declare_SERIAL.hpp>\n#include <decl/Kokkos_Declare_${BACKEND}.hpp>\n")
  file(CONFIGURE OUTPUT "${directory}/desul/atomics/Config.hpp" CONTENT
       "#define DESUL_ATOMICS_ENABLE_${BACKEND}\n")
endfunction()

# _assay_get_cross_command(<variable> <target>): sets <variable> to the compiler and flags for sm_90,
# gfx90a, gfx942, gfx1100, spir64 or pvc.
function(_assay_get_cross_command variable target)
  set(directory "${PROJECT_BINARY_DIR}/cross/${target}/config")
  set(warnings ${ASSAY_WARNINGS} -Werror)
  if(target STREQUAL "sm_90")
    _assay_write_kokkos_config("${directory}" cuda ARCH_HOPPER ARCH_HOPPER90)
    list(JOIN warnings "," warnings)
    set(command "${ASSAY_NVCC}" -x cu --extended-lambda -arch=sm_90 -Werror all-warnings
                -Xcompiler "${warnings}")
  elseif(target MATCHES "^gfx")
    string(TOUPPER ${target} TARGET)
    _assay_write_kokkos_config("${directory}" hip ARCH_AMD_${TARGET} "ARCH_AMD_GPU \"${target}\"")
    set(command "${ASSAY_HIP_CLANG}" -xhip --offload-arch=${target} ${warnings}
                "--rocm-device-lib-path=${ASSAY_TOOLCHAINS}/rocm/lib/amdgcn/bitcode")
  elseif(target STREQUAL "spir64")
    _assay_write_kokkos_config("${directory}" sycl)
    set(command "${ASSAY_ICPX}" -fsycl -fno-sycl-id-queries-fit-in-int -fp-model=precise ${warnings})
  elseif(target STREQUAL "pvc") # with the flags that Kokkos's own build adds for Kokkos_ARCH_INTEL_PVC
    _assay_write_kokkos_config("${directory}" sycl ARCH_INTEL_GPU ARCH_INTEL_PVC IMPL_SYCL_DEVICE_GLOBAL_SUPPORTED)
    set(command "${CMAKE_COMMAND}" -E env --modify "PATH=path_list_prepend:${ASSAY_OCLOC_DIRECTORY}"
                "${ASSAY_ICPX}" -fsycl -fno-sycl-id-queries-fit-in-int -fp-model=precise -fno-sycl-rdc
                -fsycl-targets=spir64_gen -Xsycl-target-backend "-device pvc -q"
                -DDESUL_SYCL_DEVICE_GLOBAL_SUPPORTED ${warnings})
  else()
    message(FATAL_ERROR "No cross compiler for ${target}")
  endif()
  set(${variable} ${command} -std=c++20 -DNDEBUG -isystem "${directory}" -isystem "${ASSAY_KOKKOS_HEADERS}"
      "-I${PROJECT_SOURCE_DIR}/core/src" PARENT_SCOPE)
endfunction()

# assay_cross_compile(<variable> TARGET <target> SOURCES <source>... [OPTIONS <flag>...]
# [SUFFIX <suffix>]): adds a rule for each source and appends its object file to <variable>. SUFFIX
# distinguishes two builds of one source.
function(assay_cross_compile variable)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "TARGET;SUFFIX" "SOURCES;OPTIONS")
  _assay_get_cross_command(command ${arg_TARGET})
  foreach(source IN LISTS arg_SOURCES)
    get_filename_component(source "${source}" ABSOLUTE)
    file(RELATIVE_PATH name "${PROJECT_SOURCE_DIR}" "${source}")
    string(MAKE_C_IDENTIFIER "${name}${arg_SUFFIX}" stem)
    set(object "${PROJECT_BINARY_DIR}/cross/${arg_TARGET}/${stem}.o")
    add_custom_command(
      OUTPUT "${object}"
      COMMAND ${command} ${arg_OPTIONS} -MD -MF "${object}.d" -c "${source}" -o "${object}"
      DEPENDS "${source}" DEPFILE "${object}.d" COMMENT "Compiling ${name} for ${arg_TARGET}" VERBATIM)
    list(APPEND ${variable} "${object}")
  endforeach()
  set(${variable} ${${variable}} PARENT_SCOPE)
endfunction()
