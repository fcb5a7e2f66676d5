#include <assay/testing/expect.hpp>

#include <gtest/gtest.h>

namespace assay::harness {

void add_failure(const SourceLocation& location, const std::string& message) {
  ADD_FAILURE_AT(location.file, location.line) << message;
}

}  // namespace assay::harness
