assay_add_library(support SOURCES file.cpp process.cpp text.cpp PUBLIC_HEADERS action.hpp concat.hpp error.hpp text.hpp)
target_link_libraries(assay_support PUBLIC Threads::Threads)

# A header, because nvcc_wrapper garbles a definition with quotes when it compiles for the host only.
include(GNUInstallDirs)
configure_file(build_settings.hpp.in "${PROJECT_BINARY_DIR}/generated/assay/support/build_settings.hpp" @ONLY)
target_include_directories(assay_support INTERFACE "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/generated>")
