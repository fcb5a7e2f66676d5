#include <gmock/gmock.h>

#include <assay/diff/occupancy.hpp>

#if __has_include(<cuda_occupancy.h>)
#include <cuda_occupancy.h>
#endif

namespace assay {

using namespace diff;

namespace {

Kernel make_modeled_kernel(const std::string& target, int warp_size, int registers,
                           int shared_bytes = 0, Count block_size = {}) {
  Kernel kernel{.target = target,
                .registers = registers,
                .static_shared_bytes = shared_bytes,
                .warp_size = warp_size};
  set_occupancy(kernel, block_size);
  return kernel;
}

TEST(occupancy, reports_the_limiting_resource) {
  EXPECT_EQ(make_modeled_kernel("sm_90", 32, 32).occupancy, 1);
  EXPECT_EQ(make_modeled_kernel("sm_90a", 32, 38).occupancy, 0.75);
  EXPECT_EQ(make_modeled_kernel("sm_90", 32, 38).occupancy_limit, OccupancyLimit::registers);
  EXPECT_EQ(make_modeled_kernel("sm_90", 32, 168).max_block_size, 384);
  EXPECT_EQ(make_modeled_kernel("sm_90", 32, 168, 0, 512).occupancy, 0);
  EXPECT_EQ(make_modeled_kernel("sm_90", 32, 16, 48000, 128).occupancy_limit,
            OccupancyLimit::shared_memory);
  EXPECT_EQ(make_modeled_kernel("sm_90", 32, 16, 0, 32).occupancy_limit, OccupancyLimit::blocks);
  EXPECT_EQ(make_modeled_kernel("gfx90a:xnack-", 64, 128).occupancy, 0.5);
  EXPECT_EQ(make_modeled_kernel("pvc", 32, 256).occupancy, 0.5);
}

TEST(occupancy, is_unknown_for_unknown_hardware) {
  EXPECT_EQ(make_modeled_kernel("sm_999", 32, 32).occupancy, std::nullopt);
}

TEST(occupancy, agrees_with_the_cuda_toolkits_calculator) {
#if __has_include(<cuda_occupancy.h>)
  for (const auto [sm, threads, shared_kib] : std::vector<std::array<int, 3>>{{70, 2048, 96},
                                                                              {75, 1024, 64},
                                                                              {80, 2048, 164},
                                                                              {86, 1536, 100},
                                                                              {89, 1536, 100},
                                                                              {90, 2048, 228},
                                                                              {100, 2048, 228},
                                                                              {120, 1536, 100}}) {
    cudaOccDeviceProp device;
    device.computeMajor = sm / 10;
    device.computeMinor = sm % 10;
    device.maxThreadsPerBlock = 1024;
    device.maxThreadsPerMultiprocessor = threads;
    device.regsPerBlock = device.regsPerMultiprocessor = 65536;
    device.warpSize = 32;
    device.numSms = 1;
    device.sharedMemPerBlock = device.sharedMemPerBlockOptin = 48 << 10;
    device.sharedMemPerMultiprocessor = shared_kib << 10;
    device.reservedSharedMemPerBlock = sm >= 80 ? 1024 : 0;
    cudaOccFuncAttributes function;
    function.maxThreadsPerBlock = 1024;
    function.numBlockBarriers = 1;
    const cudaOccDeviceState state;
    for (function.numRegs = 1; function.numRegs < 256; function.numRegs += 3) {
      for (const int shared_bytes : {0, 100, 7000, 20001, 47000}) {
        function.sharedSizeBytes = shared_bytes;
        for (int block = 1; block <= 1024; block += 31) {
          cudaOccResult result{};
          ASSERT_EQ(cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &function, &state,
                                                            block, 0),
                    CUDA_OCC_SUCCESS);
          ASSERT_EQ(make_modeled_kernel("sm_" + std::to_string(sm), 32, function.numRegs,
                                        shared_bytes, block)
                        .resident_blocks,
                    result.activeBlocksPerMultiprocessor)
              << "sm_" << sm << ", " << function.numRegs << " registers, " << shared_bytes
              << " bytes, block " << block;
        }
      }
    }
  }
#else
  GTEST_SKIP() << "needs the CUDA toolkit";
#endif
}

}  // namespace
}  // namespace assay
