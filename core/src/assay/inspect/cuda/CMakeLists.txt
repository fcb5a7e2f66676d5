find_package(CUDAToolkit REQUIRED)
assay_add_library(inspect_cuda SOURCES runtime.cpp PUBLIC_HEADERS adapter.hpp runtime.hpp)
# assay_capture_cuda provides the toolkit's include directories for the host compiler.
target_link_libraries(assay_inspect_cuda PRIVATE assay_runtime assay_capture_cuda CUDA::cudart)
