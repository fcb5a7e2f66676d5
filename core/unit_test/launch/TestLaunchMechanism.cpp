// The launch mechanism depends on the functor's size and the policy's hint, and copies it intact.

#include "launch_mechanisms.hpp"

namespace {

using HeavyRange = Range<Hints::HintHeavyWeight_t>;

template <class Policy, std::size_t Bytes>
void check_size(const char* hint) {
  point(text("hint=", hint, " bytes=", Bytes), [] { expect_functor_copied<Policy, Bytes>(); });
}

template <class Policy, std::size_t From = small_functor_bytes>
void check_both_sides_of_thresholds(const char* hint) {
  constexpr auto threshold = find_next_threshold<Policy, From, large_functor_bytes>();
  if constexpr (From == small_functor_bytes) check_size<Policy, small_functor_bytes>(hint);
  if constexpr (threshold < large_functor_bytes) check_size<Policy, threshold - 8>(hint);
  check_size<Policy, threshold>(hint);
  if constexpr (threshold < large_functor_bytes)
    check_both_sides_of_thresholds<Policy, threshold>(hint);
}

TEST(TEST_CATEGORY, functor_bytes_arrive_at_each_threshold) {
  check_both_sides_of_thresholds<Range<>>("none");
  check_both_sides_of_thresholds<LightRange>("light");
  check_both_sides_of_thresholds<HeavyRange>("heavy");
}

TEST(TEST_CATEGORY, launch_mechanism_follows_size_and_hint) {
  SKIP_WITHOUT_BLOCKS();
  constexpr auto argument = LaunchMechanism::argument;
  constexpr auto constant_memory = LaunchMechanism::constant_memory;
  constexpr auto global_memory = LaunchMechanism::global_memory;
  point("size and light hint", [&] {
    EXPECT_EQ((launch_mechanism_v<Range<>, small_functor_bytes>), argument);
    EXPECT_EQ((launch_mechanism_v<LightRange, small_functor_bytes>), argument);
    EXPECT_EQ((launch_mechanism_v<LightRange, 1024>), argument);
    EXPECT_NE((launch_mechanism_v<LightRange, medium_functor_bytes>), constant_memory);
    EXPECT_EQ((launch_mechanism_v<Range<>, large_functor_bytes>), global_memory);
    EXPECT_EQ((launch_mechanism_v<LightRange, large_functor_bytes>), global_memory);
    EXPECT_EQ((launch_mechanism_v<HeavyRange, large_functor_bytes>), global_memory);
  });
  if (!is_cuda_or_hip) return;  // SYCL has no constant memory
  point("hint=heavy", [&] {
    EXPECT_EQ((launch_mechanism_v<HeavyRange, small_functor_bytes>), constant_memory);
    EXPECT_EQ((launch_mechanism_v<HeavyRange, medium_functor_bytes>), constant_memory);
  });
}

}  // namespace
