assay_add_library(symbols SOURCES demangle.cpp kernel_name.cpp type_name.cpp)
target_link_libraries(assay_symbols PUBLIC assay_model)

if(ASSAY_IBERTY_INCLUDE_DIR AND ASSAY_IBERTY_LIBRARY)
  target_compile_definitions(assay_symbols PRIVATE ASSAY_HAVE_IBERTY)
  target_include_directories(assay_symbols SYSTEM PRIVATE "${ASSAY_IBERTY_INCLUDE_DIR}")
  target_link_libraries(assay_symbols PRIVATE "${ASSAY_IBERTY_LIBRARY}")
endif()
