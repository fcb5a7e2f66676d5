find_package(GTest 1.12 REQUIRED)
if(NOT ASSAY_TOMLPLUSPLUS_INCLUDE) # set by AssayCommand.cmake
  message(FATAL_ERROR "The headers of toml++ are missing. Run ci/install-libraries, or add their "
                      "prefix to CMAKE_PREFIX_PATH.")
endif()

add_subdirectory(session)

assay_add_library(runner PROFILE cold
                  SOURCES bisect.cpp catalog.cpp devices.cpp events.cpp incomplete_report.cpp main.cpp
                          results_directory.cpp selection.cpp settings.cpp supervisor.cpp worker.cpp)
target_link_libraries(assay_runner PUBLIC assay_output assay_known_faults GTest::gmock
                      INTERFACE $<LINK_ONLY:assay_kokkos_session>)
