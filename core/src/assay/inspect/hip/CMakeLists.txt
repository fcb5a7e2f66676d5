assay_add_library(inspect_hip KOKKOS SOURCES runtime.cpp PUBLIC_HEADERS adapter.hpp runtime.hpp)
target_link_libraries(assay_inspect_hip PRIVATE assay_runtime Kokkos::kokkos)
