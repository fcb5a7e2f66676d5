# For the script `benchmark`.
add_executable(assay-launch-loop EXCLUDE_FROM_ALL LaunchLoop.cpp)
target_link_libraries(assay-launch-loop PRIVATE Kokkos::kokkos)
