#pragma once

#include <gmock/gmock.h>

#include <assay/binary/scan.hpp>

namespace assay {

using namespace binary;

/// Scans `bytes` as a file named `sample`.
inline ScanResult scan_bytes(const std::string& bytes, int thread_count = 1) {
  return scan({{.path = "sample", .content = bytes}}, {.threads = thread_count});
}

inline Kernel scan_single_kernel(const std::string& bytes) {
  const auto result = scan_bytes(bytes);
  EXPECT_THAT(result.errors, testing::IsEmpty());
  EXPECT_EQ(result.kernels.size(), 1U);
  return result.kernels.at(0);
}

inline void expect_scan_error(const std::string& bytes, const char* message) {
  using namespace testing;
  const auto result = scan_bytes(bytes);
  EXPECT_THAT(result.errors, ElementsAre(AllOf(StartsWith("sample"), HasSubstr(message))));
  EXPECT_THAT(result.kernels, IsEmpty());
}

}  // namespace assay
