assay_self_test(symbols LIBRARIES assay_test_support
  SOURCES names_test.cpp)
