// The table of atomics for integers.

#include "atomic_table.hpp"

namespace {

TEST(TEST_CATEGORY, atomics_of_narrow_integers) {
  sweep_atomics<std::int8_t>("int8");
  sweep_atomics<std::int16_t>("int16");
}

TEST(TEST_CATEGORY, atomics_of_integers) {
  sweep_atomics<std::int32_t>("int32");
  sweep_atomics<std::uint32_t>("uint32");
  sweep_atomics<std::int64_t>("int64");
  sweep_atomics<unsigned long long>("uint64");
}

}  // namespace
