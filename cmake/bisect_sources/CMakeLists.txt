# Compiles SOURCES against Kokkos, for `assay bisect --budget`.
cmake_minimum_required(VERSION 3.25)
project(Kernels LANGUAGES CXX)

find_package(Kokkos REQUIRED)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
add_library(kernels OBJECT ${SOURCES})
target_include_directories(kernels PRIVATE ../../core/src) # for Assay's probes
target_link_libraries(kernels PRIVATE Kokkos::kokkos)
