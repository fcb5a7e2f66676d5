// Each point of a box runs exactly once, for ranks 2 to 4.

#include "mdrange_sweep.hpp"

namespace {

TEST(TEST_CATEGORY, mdrange_rank2) { sweep_rank<2>(); }
TEST(TEST_CATEGORY, mdrange_rank3) { sweep_rank<3>(); }
TEST(TEST_CATEGORY, mdrange_rank4) { sweep_rank<4>(); }

TEST(TEST_CATEGORY, mdrange_long_tiles_low_ranks) {
  sweep_long_tiles_of_rank<2>();
  sweep_long_tiles_of_rank<3>();
  sweep_long_tiles_of_rank<4>();
}

}  // namespace
