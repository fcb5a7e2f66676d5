// Interoperability of Kokkos with the HIP runtime.

#define NATIVE(name) hip##name
#include "../common/stream_api.hpp"

namespace {

struct Native : StreamApi {
  static Stream get_stream(const Space& space) { return space.hip_stream(); }

  static const char* get_memory_kind(const void* memory) {
    hipPointerAttribute_t attributes{};
    if (hipPointerGetAttributes(&attributes, memory) != hipSuccess) {  // before ROCm 6
      static_cast<void>(hipGetLastError());
      return "ordinary";
    }
    if (attributes.isManaged != 0) return "managed";
#if HIP_VERSION_MAJOR >= 6
    const auto type = attributes.type;
#else
    const auto type = attributes.memoryType;
#endif
    if (type == hipMemoryTypeHost) return "pinned";
    return type == hipMemoryTypeDevice ? "device" : "ordinary";
  }
};

}  // namespace

#include <assay/probes/local_array.hpp>
#include <assay/probes/register_pressure.hpp>
#include <assay/probes/trivial.hpp>

#include "../common/native_cases.hpp"

namespace {

using testing::AllOf;

// On HIP, private_bytes is the result of Kokkos's own scratch-size query.
TEST(TEST_CATEGORY, native_private_memory_lowers_the_preferred_block) {
  // With less work than the device has threads, Kokkos 5 prefers small blocks for any kernel.
  const Range<> range(0, 2 * Space().concurrency());
  const auto conservative =
      AllOf(HasPrivateMemory(), PreferredBlockSize(Backend::conservative_block_size));
  EXPECT_THAT(inspect_for(range, probes::Trivial{}),
              AllOf(HasNoPrivateMemory(), PreferredBlockSize(Backend::maximum_block_size)));
  EXPECT_THAT(inspect_for(range, probes::LocalArray{}), conservative);
  EXPECT_THAT(inspect_for(range, probes::Spiller{}), conservative);
  EXPECT_THAT(inspect_for(Range<Kokkos::LaunchBounds<512>>(0, range.end()), probes::LocalArray{}),
              PreferredBlockSize(512));
}

}  // namespace
