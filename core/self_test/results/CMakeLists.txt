assay_self_test(results LIBRARIES assay_test_support assay_known_faults
  SOURCES assessment_test.cpp baseline_test.cpp case_evaluation_test.cpp configuration_test.cpp fleet_test.cpp
          known_faults_test.cpp property_test.cpp request_test.cpp)
