// Values of each size and alignment survive a reduction over teams, and a scan.

#include "values.hpp"

namespace {

TEST(TEST_CATEGORY, reduced_value_on_teams) { sweep_value_types<OverTeams<>>(); }

TEST(TEST_CATEGORY, scanned_value) {
  for_each_value_type([](const char* name, const auto& body) {
    point(name, [&] {
      for (const auto n : get_value_counts()) expect_scan(Range<>(0, n), body);
    });
  });
}

}  // namespace
