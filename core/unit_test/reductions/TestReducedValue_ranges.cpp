// Values of each size and alignment survive a reduction over a range or an MDRange.

#include "values.hpp"

namespace {

TEST(TEST_CATEGORY, reduced_value_on_range) { sweep_value_types<OverRange<>>(); }
TEST(TEST_CATEGORY, reduced_value_on_mdrange) { sweep_value_types<OverMDRange<>>(); }

}  // namespace
