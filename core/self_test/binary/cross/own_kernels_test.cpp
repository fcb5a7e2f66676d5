// plain.cu is linked into this program, as sm_90a code.

#include <gtest/gtest.h>

#include <cstdio>
#include <future>

#include <assay/binary/own_kernels.hpp>

extern "C" void calls(double*, int);

TEST(own_kernels, spills_are_read_from_the_running_program) {
  const auto find_spills = [](const char* symbol, const char* target) {
    return assay::binary::find_spills_in_loaded_code(reinterpret_cast<const void*>(&calls), symbol,
                                                     target);
  };
  auto concurrent_result = std::async(std::launch::async, find_spills, "calls", "sm_90");
  EXPECT_EQ(find_spills("local_array", "sm_90"), false);
  EXPECT_EQ(concurrent_result.get(), true);
  EXPECT_EQ(find_spills("calls", "sm_80"), std::nullopt);
  EXPECT_EQ(find_spills("absent", "sm_90"), std::nullopt);
  EXPECT_EQ(assay::binary::find_spills_in_loaded_code(stdout, "calls", "sm_90"),
            std::nullopt);  // in the C library
  EXPECT_EQ(assay::binary::find_spills_in_loaded_code(nullptr, "calls", "sm_90"), std::nullopt);
}
