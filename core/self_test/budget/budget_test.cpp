#include <gmock/gmock.h>
#include <gtest/gtest-spi.h>

#include <assay/budget/check/baseline_update.hpp>
#include <assay/support/error.hpp>
#include <assay/testing/budget_matcher.hpp>

namespace assay {

using namespace budget;

namespace {

Kernel make_flux_kernel(std::string target = "sm_90a") {
  return {.name = "parallel_for Flux<double*> [Range]",
          .target = std::move(target),
          .registers = 64,
          .private_bytes = 0,
          .spills = false,
          .launch_mechanism = LaunchMechanism::argument,
          .occupancy = 1.0 / 3};
}

std::vector<std::string> get_violation_messages(const std::string& toml,
                                                const std::vector<Kernel>& kernels = {
                                                    make_flux_kernel()}) {
  std::vector<std::string> messages;
  for (const auto& violation : check_budget(parse_budget(toml, "b.toml"), kernels).violations)
    messages.push_back(violation.message);
  return messages;
}

std::string make_flux_entry(const std::string& limits) {
  return "[[kernel]]\nname = '*Flux*'\n" + limits + "\n";
}

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(budget, passes_at_the_limit_and_fails_beyond_it) {
  EXPECT_THAT(get_violation_messages(make_flux_entry(
                  "registers = {min = 64, max = 64}\nspills = false\noccupancy.min = 0.33")),
              IsEmpty());
  EXPECT_THAT(get_violation_messages(make_flux_entry("registers.max = 63")),
              ElementsAre("registers is 64, above the limit of 63"));
  EXPECT_THAT(get_violation_messages(make_flux_entry("registers.min = 65")),
              ElementsAre("registers is 64, below the limit of 65"));
  EXPECT_THAT(get_violation_messages(make_flux_entry("spills = true")),
              ElementsAre("spills is false, not true"));
  EXPECT_THAT(get_violation_messages(make_flux_entry("launch_mechanism = 'global_memory'")),
              ElementsAre("launch_mechanism is argument, not global_memory"));
}

TEST(budget, unknown_never_passes) {
  EXPECT_THAT(get_violation_messages(make_flux_entry("static_shared_bytes.max = 99999")),
              ElementsAre("static_shared_bytes is unknown"));
  auto unlinked = make_flux_kernel();
  unlinked.code = CodeKind::relocatable;
  EXPECT_THAT(get_violation_messages(make_flux_entry("registers.max = 255"), {unlinked}),
              ElementsAre(HasSubstr("not linked")));
}

TEST(budget, an_entry_must_match_a_kernel) {
  EXPECT_THAT(get_violation_messages(make_flux_entry("spills = false\ntarget = 'sm_90'")),
              IsEmpty());
  for (const auto* mismatch : {"target = 'sm_80'", "except = ['*double*']", "exact = true"}) {
    EXPECT_THAT(get_violation_messages(make_flux_entry(std::string("spills = false\n") + mismatch)),
                ElementsAre("matches no kernel"));
  }
}

TEST(budget, errors_name_their_line) {
  for (const auto& [limits, message] : std::vector<std::pair<std::string, std::string>>{
           {"register.max = 3", "b.toml:3: unknown metric \"register\""},
           {"max_registers = 3", "b.toml:3: write max_registers as registers.max"},
           {"registers.most = 3", "b.toml:3: registers takes min and max"},
           {"registers.max = '3'", "b.toml:3: registers must be a non-negative integer"},
           {"registers = {}", "b.toml:3: registers has neither"},
           {"occupancy.min = 50", "b.toml:3: occupancy must be a number from 0 to 1"},
           {"occupancy.min = nan", "b.toml:3: occupancy must be"},
           {"spills = 0", "b.toml:3: spills must be true or false"},
           {"atomics = 'fast'", "b.toml:3: atomics cannot be"},
           {"", "b.toml:1: this [[kernel]] sets no limit"},
           {"spills = false\n[[kernels]]", "b.toml:4: expected [[kernel]] tables"},
           {"spillé = true", "b.toml:3: not TOML"},
           {"[!", "b.toml:3: not TOML"},
           {std::string(1001, '.'), "b.toml:3: this line has more than"},
           {"spills = ", "b.toml:3: not TOML"}}) {
    const auto toml = make_flux_entry(limits);
    EXPECT_THAT([&] { get_violation_messages(toml); },
                testing::ThrowsMessage<Error>(HasSubstr(message)));
  }
  EXPECT_THAT([] { get_violation_messages("schema = 2\n" + make_flux_entry("spills = false")); },
              testing::ThrowsMessage<Error>(
                  testing::HasSubstr("b.toml:1: this release reads only schema 1")));
}

TEST(budget, a_byte_order_mark_and_crlf_change_nothing) {
  EXPECT_THAT(get_violation_messages("\xef\xbb\xbf[[kernel]]\r\nname = '*'\r\nspills = true\r\n"),
              ElementsAre("spills is false, not true"));
}

TEST(baseline, passes_for_its_kernels_and_detects_regressions) {
  auto kernel = make_flux_kernel();
  kernel.name += "\"\\\n\x7f é";
  const auto toml = update_budget_baseline("", "b.toml", {kernel});
  kernel.registers = 66;
  EXPECT_THAT(get_violation_messages(toml, {kernel}), IsEmpty());
  kernel.spills = true;
  kernel.private_bytes = 8;
  kernel.occupancy = 0.25;
  EXPECT_EQ(get_violation_messages(toml, {kernel}).size(), 3U);
}

TEST(baseline, an_update_keeps_manual_entries_and_other_targets) {
  const auto manual_text = "# Why.\n" + make_flux_entry("registers.max = 64");
  const auto one_target =
      update_budget_baseline(manual_text, "b.toml", {make_flux_kernel("gfx942")});
  const auto two_targets = update_budget_baseline(one_target, "b.toml", {make_flux_kernel()});
  EXPECT_THAT(two_targets, testing::StartsWith(one_target));
  EXPECT_THAT(one_target, testing::StartsWith(manual_text));
  EXPECT_THAT(get_violation_messages(two_targets, {make_flux_kernel(), make_flux_kernel("gfx942")}),
              IsEmpty());
  EXPECT_EQ(update_budget_baseline(two_targets, "b.toml", {make_flux_kernel()}), two_targets);
  EXPECT_THAT(
      [&] {
        update_budget_baseline(two_targets + make_flux_entry("spills = false"), "b.toml",
                               {make_flux_kernel()});
      },
      testing::ThrowsMessage<Error>(testing::HasSubstr("move this entry above the baseline")));
  EXPECT_THAT([&] { update_budget_baseline(two_targets, "b.toml", {}); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("no kernel has final metrics")));
}

TEST(budget, a_large_file_keeps_its_line_numbers_and_entry_order) {
  std::string tables;
  for (int i = 0; i < 2000; ++i) tables += make_flux_entry("spills = false");
  const auto budget = parse_budget("[[launch]]\nlabel = 'x'\ncount = 1\n" + tables, "b.toml", 2);
  ASSERT_EQ(budget.size(), 2001U);
  EXPECT_EQ(budget[1999].origin, "b.toml:6001");
  EXPECT_TRUE(budget[2000].by_label);
  EXPECT_THAT([&] { parse_budget(tables + "x = 1", "b.toml", 2); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("b.toml:6001: unknown metric")));
  const auto in_string = "[[kernel]]\nspills = false\nname = \"\"\"" + tables + "\"\"\"";
  EXPECT_EQ(parse_budget(in_string, "b.toml", 2).size(), 1U);
}

TEST(budget_matcher, follows_the_same_rules) {
  const auto make_matcher = [](const std::string& toml) {
    return WithinBudget(parse_budget(toml, "b.toml"));
  };
  const std::string other = "[[kernel]]\nname = 'other'\nspills = true\n";
  EXPECT_THAT(make_flux_kernel(), make_matcher(make_flux_entry("registers.max = 64") + other));
  EXPECT_THAT(make_flux_kernel(),
              testing::Not(make_matcher(make_flux_entry("registers.max = 63"))));
  EXPECT_NONFATAL_FAILURE(testing::Matches(testing::Not(make_matcher(
                              make_flux_entry("atomics = 'native'"))))(make_flux_kernel()),
                          "atomics is unknown");
  EXPECT_NONFATAL_FAILURE(testing::Matches(testing::Not(make_matcher(other)))(make_flux_kernel()),
                          "no entry of the budget covers");
}

}  // namespace
}  // namespace assay
