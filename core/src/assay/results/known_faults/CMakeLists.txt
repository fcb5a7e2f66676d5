assay_add_library(known_faults PROFILE cold
  SOURCES architecture.cpp case_evaluation.cpp known_faults.cpp known_faults_toml.cpp)
target_include_directories(assay_known_faults SYSTEM PRIVATE "${ASSAY_TOMLPLUSPLUS_INCLUDE}")
target_link_libraries(assay_known_faults PUBLIC assay_model)
