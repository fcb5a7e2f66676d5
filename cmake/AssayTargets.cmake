# Settings that all of Assay's own targets share.

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON) # so that Make compiles the libraries and the suite in parallel
option(ASSAY_WERROR "Treat compiler warnings as errors" OFF)

include(AssayCompileSettings)
include(AssayDeps)
include(AssayStatus)
list(APPEND CMAKE_PREFIX_PATH "${ASSAY_DEPS}/libraries/usr")

set(ASSAY_WARNINGS -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
add_compile_options(${ASSAY_WARNINGS} $<$<BOOL:${ASSAY_WERROR}>:-Werror>)

# assay_host_only(<target>): compiles a target that does not use Kokkos with the host compiler, if
# the project's compiler is nvcc_wrapper.
function(assay_host_only target)
  if(CMAKE_CXX_COMPILER MATCHES "nvcc_wrapper$")
    target_compile_options(${target} PRIVATE --host-only)
  endif()
endfunction()

# assay_add_library(<name> [KOKKOS] [PROFILE <profile>] SOURCES <source>... [PUBLIC_HEADERS <header>...])
#
# Adds the static library assay_<name>, also known as Assay::<name>. KOKKOS means that its sources need
# Kokkos's compiler. PUBLIC_HEADERS are those that a user's source includes, directly or not; all others
# are private. For the profiles, see AssayCompileSettings.cmake.
function(assay_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg KOKKOS PROFILE "SOURCES;PUBLIC_HEADERS")
  set(target assay_${name})
  add_library(${target} STATIC ${arg_SOURCES})
  add_library(Assay::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/src>")
  if(arg_PUBLIC_HEADERS)
    target_sources(${target} PUBLIC FILE_SET HEADERS BASE_DIRS "${PROJECT_SOURCE_DIR}/core/src"
                   FILES ${arg_PUBLIC_HEADERS})
  endif()
  if(arg_PROFILE)
    assay_set_compile_profile(${target} ${arg_PROFILE})
  endif()
  if(NOT arg_KOKKOS)
    assay_host_only(${target})
  endif()
endfunction()

# assay_write_unit(<file> <source>...): writes <file>, which includes each source.
function(assay_write_unit file)
  set(text "")
  foreach(source IN LISTS ARGN)
    get_filename_component(source "${source}" ABSOLUTE)
    string(APPEND text "#include \"${source}\"\n")
  endforeach()
  file(CONFIGURE OUTPUT "${file}" CONTENT "@text@" @ONLY)
endfunction()
