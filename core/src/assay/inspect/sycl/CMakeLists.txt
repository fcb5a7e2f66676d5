assay_add_library(inspect_sycl KOKKOS SOURCES runtime.cpp PUBLIC_HEADERS adapter.hpp runtime.hpp)
target_link_libraries(assay_inspect_sycl PRIVATE assay_runtime Kokkos::kokkos)
# libsycl calls the interposers of assay_capture_sycl only if the executable exports them.
target_link_options(assay_inspect_sycl INTERFACE "LINKER:--export-dynamic-symbol=urEnqueueKernelLaunch"
                    "LINKER:--export-dynamic-symbol=urKernelSetArgLocal")
