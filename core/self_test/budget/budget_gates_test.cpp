#include <assay/support/error.hpp>
#include <assay/support/file.hpp>
#include <assay/testing/budget_matcher.hpp>

#include "../support/kernel_fixtures.hpp"

namespace assay::gates {

using namespace budget;
using namespace support;

namespace {

TEST(budget_gates, a_baseline_follows_an_inserted_lambda) {
  const auto heavy = [](int number) { return set_resources(make_lambda(number, 900), 128); };
  const auto baseline = make_baseline({make_lambda(1, 100), heavy(2)});
  EXPECT_THAT(find_violations(baseline, {heavy(1), make_lambda(2, 100), heavy(3)}), IsEmpty());
  EXPECT_THAT(
      find_violations(baseline,
                      {make_lambda(1, 90), set_resources(make_lambda(2, 400), 64), heavy(3)}),
      ElementsAre(HasSubstr("#2 [Range]: occupancy is 0.5, below the limit of 1 (ambiguous")));
  EXPECT_THAT(find_violations(baseline, {heavy(1)}),
              ElementsAre(HasSubstr("#1 [Range]: matches no kernel")));
}

/// The lambda of `step(int)` or `step(double)`, for `parameter` "i" or "d".
Kernel make_overload(const char* parameter) {
  auto kernel = make_lambda(1, 100);
  kernel.symbol =
      concat("_ZN6Kokkos4Impl33cuda_parallel_launch_local_memoryINS0_11ParallelForIZ4step",
             parameter, "EUliE_NS_11RangePolicyIJNS_4CudaEEEES5_EEEEvT_");
  return kernel;
}

TEST(budget_gates, a_baseline_distinguishes_overloads) {
  const auto light = make_overload("i");
  const auto heavy = add_spills(make_overload("d"));
  const auto baseline = make_baseline({light, heavy});
  EXPECT_THAT(find_violations(baseline, {heavy, light}), IsEmpty());
  EXPECT_THAT(find_violations(baseline, {add_spills(light), heavy}),
              testing::Contains(HasSubstr("spills is true, not false")));

  const auto matcher = WithinBudget(parse_budget(baseline, "b.toml"));
  EXPECT_THAT(heavy, matcher);
  EXPECT_THAT(add_spills(light), Not(matcher));

  const auto updated = update_budget_baseline(baseline, "b.toml", {add_spills(heavy, 16)});
  EXPECT_THAT(find_violations(updated, {light, add_spills(heavy, 16)}), IsEmpty());
  EXPECT_THAT(find_violations(updated, {heavy}), ElementsAre(HasSubstr("matches no kernel")));
}

TEST(budget_gates, a_baseline_fails_on_an_uncovered_kernel_that_may_spill) {
  const auto scale = make_kernel("scale");
  const auto flux = add_spills(make_kernel("flux"));
  const auto baseline = make_baseline({scale});
  const auto* message = "flux: spills, and the baseline has no entry for it";
  EXPECT_THAT(find_violations(baseline, {scale, make_kernel("flux")}), IsEmpty());
  EXPECT_THAT(find_violations(baseline, {scale, flux}), ElementsAre(message));
  EXPECT_THAT(find_violations(baseline, {scale, make_ptx("flux")}),
              ElementsAre(HasSubstr("flux: may spill")));
  EXPECT_THAT(find_violations(make_baseline({scale, make_ptx("flux")}), {scale, make_ptx("flux")}),
              IsEmpty());
  const auto check_with_entry = [&](const char* limit) {
    return find_violations(
        update_budget_baseline(concat("[[kernel]]\nname = '*'\n", limit), "b.toml", {scale}),
        {scale, flux});
  };
  EXPECT_THAT(check_with_entry("registers.max = 255"), ElementsAre(message));
  EXPECT_THAT(check_with_entry("spills.max = true"), IsEmpty());
}

TEST(budget_gates, a_baseline_fails_on_spill_growth_and_occupancy_at_launched_sizes) {
  auto kernel = add_spills(make_kernel("flux"));
  kernel.spill_instructions = 4;
  const auto baseline = make_baseline({kernel});
  EXPECT_THAT(find_violations(baseline, {set_resources(kernel, 32, 48000)}),
              ElementsAre("flux: occupancy at 128 threads 100% -> 25%"));
  kernel.spill_instructions = 40;
  EXPECT_THAT(find_violations(baseline, {kernel}),
              ElementsAre("flux: spills much more (spill instructions 4 -> 40)"));
}

TEST(budget_gates, a_baseline_with_no_recorded_kernels_still_applies) {
  const auto stored = read_file(ASSAY_UNRECORDED_BASELINE, max_budget_bytes);
  const Build build{make_kernel("scale(float*)"), add_spills(make_kernel("flux(double*, int)")),
                    make_lambda(1, 100)};
  EXPECT_THAT(find_violations(stored, build), IsEmpty());
  EXPECT_THAT(find_violations(stored, {build[0], add_spills(build[1], 16), build[2]}),
              ElementsAre(HasSubstr("private_bytes is 16, above the limit of 8")));
  EXPECT_THAT(find_violations(
                  stored, {build[0], build[1], build[2], set_resources(make_lambda(2, 200), 64)}),
              ElementsAre(HasSubstr("occupancy is 0.5, below the limit of 1 (may be")));
  EXPECT_THAT(
      find_violations(stored, {build[0], build[1], build[2], add_spills(make_kernel("new"))}),
      ElementsAre(HasSubstr("new: spills")));

  const auto updated = update_budget_baseline(stored, "b.toml", {build[0]});
  EXPECT_THAT(updated, HasSubstr("registers.max = 128"));
  EXPECT_EQ(parse_budget(updated, "b.toml").size(), 4U);
  EXPECT_THAT(find_violations(updated, build), IsEmpty());
}

TEST(budget_gates, no_budget_passes_with_a_placeholder_unless_it_excludes_it) {
  const auto check_entry = [](const std::string& keys, const Kernel& row) {
    return find_violations("[[kernel]]\nname = 'scale'\nspills = false\n" + keys,
                           {make_kernel("scale"), row});
  };
  const auto fails = ElementsAre(HasSubstr("the kernels of lto.o cannot be listed"));
  const auto unread = make_placeholder("lto.o");
  EXPECT_THAT(check_entry("", unread), fails);
  EXPECT_THAT(check_entry("target = 'sm_90'", unread), fails);
  EXPECT_THAT(check_entry("except = ['* *']", unread), fails);
  EXPECT_THAT(check_entry("except = ['*other.o*']", unread), fails);
  EXPECT_THAT(check_entry("except = ['*lto.o*']", unread), IsEmpty());
  EXPECT_THAT(
      check_entry("target = 'sm_90'", make_placeholder("lto.o", "lto_80", CodeKind::bitcode)),
      fails);
  EXPECT_THAT(
      check_entry("target = 'sm_90'", make_placeholder("lto.o", "gfx942", CodeKind::bitcode)),
      IsEmpty());
  const Build build{make_kernel("scale"), unread};
  EXPECT_THAT(find_violations(make_baseline(build), build), fails);
}

TEST(budget_gates, an_entry_covers_the_ptx_that_its_target_would_run) {
  const auto* budget = "[[kernel]]\nname = '*'\ntarget = 'sm_90'\nspills = false\n";
  EXPECT_THAT(find_violations(budget, {make_kernel("scale"), make_ptx("flux", "compute_80")}),
              ElementsAre("flux: spills is unknown: there is only ptx for it"));
  EXPECT_THAT(find_violations(budget, {make_kernel("scale"), make_ptx("flux", "compute_100")}),
              IsEmpty());
}

TEST(budget_gates, rejects_an_invalid_recorded_kernel) {
  for (const auto& [keys, message] :
       {std::pair("symbol = 's'", "need exact = true"),
        {"recorded = 3", "recorded must be a table"},
        {"recorded.registers = -1", "registers must be a non-negative integer"}}) {
    const auto toml = concat("[[kernel]]\nname = 'k'\nspills = false\n", keys);
    EXPECT_THAT([&] { parse_budget(toml, "b.toml"); },
                testing::ThrowsMessage<Error>(HasSubstr(message)));
  }
}

}  // namespace
}  // namespace assay::gates
