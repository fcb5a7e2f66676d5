_assay_add_trace_library(assay-trace-hip module.cpp)
target_link_libraries(assay-trace-hip PRIVATE assay_capture_hip assay_capture_interpose)
