#include <gtest/gtest.h>

#include <random>

#include "targets.hpp"

namespace assay::fuzz {
namespace {

std::string mutate(std::string text, std::mt19937& random) {
  for (auto edit_count = 1 + random() % 3; edit_count > 0 && !text.empty(); --edit_count) {
    const auto index = random() % text.size();
    const auto kind = random() % 8;
    if (kind == 0) text.erase(index, random() % 8);
    if (kind == 1) text.insert(index, text.substr(random() % text.size(), 16));
    if (kind == 2) text.replace(index, 8, 8, '\xff');
    if (kind > 2) text[index] = static_cast<char>(text[index] ^ 1 << random() % 8);
  }
  return text;
}

TEST(fuzz, seeded_mutations_preserve_the_invariants_of_every_reader) {
  std::mt19937 random(1);
  for (const auto& target : make_targets()) {
    SCOPED_TRACE(target.name);
    for (const auto& seed : target.seeds)
      ASSERT_TRUE(target.run(seed)) << testing::PrintToString(seed);
    constexpr int iteration_count = 4000;
    int accepted_count = 0;
    for (int iteration = 0; iteration < iteration_count; ++iteration) {
      const auto input = mutate(target.seeds[iteration % target.seeds.size()], random);
      ASSERT_NO_THROW(accepted_count += target.run(input) ? 1 : 0) << testing::PrintToString(input);
    }
    EXPECT_GT(accepted_count, 0) << "every mutation was rejected";
    EXPECT_LT(accepted_count, iteration_count);
  }
}

}  // namespace
}  // namespace assay::fuzz
