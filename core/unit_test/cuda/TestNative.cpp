// Interoperability of Kokkos with the CUDA runtime.

#define NATIVE(name) cuda##name
#include "../common/stream_api.hpp"

namespace {

struct Native : StreamApi {
  static Stream get_stream(const Space& space) { return space.cuda_stream(); }

  static const char* get_memory_kind(const void* memory) {
    cudaPointerAttributes attributes{};
    check(cudaPointerGetAttributes(&attributes, memory));
    if (attributes.type == cudaMemoryTypeUnregistered) return "ordinary";
    if (attributes.type == cudaMemoryTypeHost) return "pinned";
    return attributes.type == cudaMemoryTypeManaged ? "managed" : "device";
  }
};

}  // namespace

#include <assay/probes/register_pressure.hpp>
#include <assay/probes/team_scratch.hpp>
#include <assay/probes/trivial.hpp>

#include "../common/native_cases.hpp"

namespace {

using testing::AllOf;
using testing::Gt;
using testing::Le;
using testing::Lt;

TEST(TEST_CATEGORY, native_registers_lower_the_largest_block) {
  const Range<> range(0, 1000);
  const auto light = inspect_for(range, probes::Trivial{}).kernels.at(0);
  const auto heavy = inspect_for(range, probes::RegisterPressure<40>{}).kernels.at(0);
  const auto spiller = inspect_for(range, probes::Spiller{});
  EXPECT_THAT(heavy, AllOf(Registers(Gt(light.registers.value())), HasNoPrivateMemory(),
                           MaxBlockSize(Lt(light.max_block_size.value())),
                           Occupancy(Lt(light.occupancy.value()))));
  EXPECT_THAT(spiller, AllOf(HasPrivateMemory(), MaxBlockSize(Lt(heavy.max_block_size.value()))));

  // A launch bound of the maximum block size limits the registers and causes spills.
  const auto bounded =
      inspect_for(Range<Kokkos::LaunchBounds<1024, 1>>(0, 1000), probes::RegisterPressure<40>{});
  EXPECT_THAT(bounded, AllOf(Registers(Le(Space().cuda_device_prop().regsPerBlock / 1024)),
                             HasPrivateMemory(), MaxBlockSize(1024)));
}

TEST(TEST_CATEGORY, native_team_scratch_is_dynamic_shared_memory) {
  constexpr int bytes = 20000, threads = 64;
  const Buffer<probes::TeamScratch::result_type> checksums(3);
  const probes::TeamScratch probe{checksums.data(), 0, bytes};
  const auto policy = Teams<>(3, threads).set_scratch_size(0, Kokkos::PerTeam(bytes));
  const auto run = observe([&] { Kokkos::parallel_for(policy, probe); });
  ASSERT_THAT(run, AllOf(LaunchCount(1), DynamicSharedBytes(AllOf(Gt(bytes), Lt(bytes + 4096)))));

  const auto& p = Space().cuda_device_prop();
  const auto kernel = inspect_for(policy, probe).kernels.at(0);
  const int64_t per_block = run.launches[0].dynamic_shared_bytes.value() +
                            kernel.static_shared_bytes.value() + p.reservedSharedMemPerBlock;
  const int64_t blocks = p.sharedMemPerMultiprocessor / per_block;
  EXPECT_THAT(kernel, Occupancy(testing::DoubleEq(double(blocks * threads) /
                                                  p.maxThreadsPerMultiProcessor)));
}

}  // namespace
