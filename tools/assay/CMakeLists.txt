add_executable(assay input.cpp input_files.cpp main.cpp output.cpp scripts.cpp traces.cpp
  check_command.cpp diff_command.cpp report_command.cpp scan_command.cpp trace_command.cpp)
add_executable(Assay::assay ALIAS assay)
assay_host_only(assay)
assay_set_compile_profile(assay balanced)
target_include_directories(assay SYSTEM PRIVATE "${ASSAY_CLI11_INCLUDE}")
target_link_libraries(assay PRIVATE assay_binary assay_writers)
target_link_options(assay PRIVATE $<$<BOOL:${ASSAY_STATIC}>:-static>)
add_dependencies(assay assay-trace)
