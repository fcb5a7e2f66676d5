_assay_add_trace_library(assay-trace-sycl graphs.cpp module.cpp)
target_link_libraries(assay-trace-sycl PRIVATE assay_capture_sycl assay_capture_interpose)
