// Each point of a box runs exactly once, for ranks 5 and 6.

#include "mdrange_sweep.hpp"

namespace {

TEST(TEST_CATEGORY, mdrange_rank5) { sweep_rank<5>(); }
TEST(TEST_CATEGORY, mdrange_rank6) { sweep_rank<6>(); }

TEST(TEST_CATEGORY, mdrange_long_tiles_high_ranks) {
  sweep_long_tiles_of_rank<5>();
  sweep_long_tiles_of_rank<6>();
}

}  // namespace
