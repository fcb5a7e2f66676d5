#include <assay/diff/matching.hpp>
#include <assay/output/views/views.hpp>

#include "../support/kernel_fixtures.hpp"

namespace assay::gates {

using namespace diff;
using namespace model;
using namespace output;
using namespace support;

namespace {

TEST(diff_gates, one_kernel_losing_its_machine_code_fails) {
  const auto scale = make_kernel("scale");
  for (const auto* target : {"compute_90", "compute_80"}) {
    EXPECT_THAT(find_diff_failures({scale, make_kernel("flux")}, {scale, make_ptx("flux", target)}),
                testing::Contains(testing::ContainsRegex("no longer (has final|built for sm_90)")));
  }
  EXPECT_THAT(find_diff_failures({scale, make_kernel("flux")}, {scale, make_ptx("renamed")}),
              ElementsAre(HasSubstr("may replace flux: no longer has final machine code")));
  EXPECT_THAT(find_diff_failures({scale, make_ptx("flux")}, {scale, make_kernel("flux")}),
              IsEmpty());
}

TEST(diff_gates, losing_one_of_two_targets_fails_but_a_deletion_passes) {
  for (const auto& [first, second] :
       {std::pair("sm_80", "sm_90"), {"gfx90a:xnack+", "gfx90a:xnack-"}}) {
    const Build before{make_kernel("scale", 100, first), make_kernel("scale", 100, second),
                       make_kernel("flux", 100, first), make_kernel("flux", 100, second)};
    EXPECT_THAT(find_diff_failures(before, {before[0], before[1], before[2]}),
                ElementsAre(HasSubstr(concat("lost: no longer built for ", second))));
    EXPECT_THAT(find_diff_failures(before, {before[0], before[1]}), IsEmpty());
    EXPECT_THAT(find_diff_failures({before[0], before[2]}, before), IsEmpty());
  }
}

TEST(diff_gates, one_of_two_copies_losing_a_target_fails) {
  Build before{make_kernel("flux", 100, "sm_80"), make_kernel("flux")};
  before[0].copies = before[1].copies = 2;
  auto after = before;
  after[1].copies = 1;
  EXPECT_THAT(find_diff_failures(before, after),
              ElementsAre(HasSubstr("a copy is no longer built for sm_90")));
  after[0].copies = 1;
  EXPECT_THAT(find_diff_failures(before, after), IsEmpty());
}

TEST(diff_gates, pairs_a_changed_signature_or_template_argument) {
  for (const auto& [from, to] :
       {std::pair("flux(double*, int)", "flux(double*, long)"),
        {"void flux<4>(int)", "void flux<8>(long)"},
        {"flux(int)", "void flux<int>(int)"},
        {"parallel_for Flux<float> [Range]", "parallel_for Flux<double> [Range]"}}) {
    const Build before{make_kernel(from)};
    EXPECT_THAT(find_diff_failures(before, {set_resources(make_kernel(to), 64)}),
                ElementsAre(HasSubstr(concat("occupancy 100% -> 50% (was ", from, ")"))));
    EXPECT_THAT(find_diff_failures(before, {make_kernel(to, 120)}), IsEmpty());
    EXPECT_THAT(find_diff_failures(before, {make_kernel(to)}, {.strict = true}),
                ElementsAre(HasSubstr("signature changed")));
  }
}

TEST(diff_gates, a_new_kernel_fails_if_it_spills_more_than_a_lost_one) {
  const auto scale = make_kernel("scale");
  const auto spilling = add_spills(make_kernel("new"));
  const auto old_spilling = add_spills(make_kernel("old"));
  EXPECT_THAT(find_diff_failures({scale, make_kernel("old")}, {scale, spilling}),
              ElementsAre("gained: new kernel, spills, and may replace old: now spills"));
  EXPECT_THAT(find_diff_failures({scale, old_spilling}, {scale, add_spills(spilling, 400)}),
              ElementsAre(HasSubstr("may replace old: spills much more")));
  EXPECT_THAT(find_diff_failures({scale, old_spilling, make_kernel("deleted")}, {scale, spilling}),
              IsEmpty());
  EXPECT_THAT(find_diff_failures({scale}, {scale, spilling}), IsEmpty());
}

TEST(diff_gates, large_spill_growth_fails_for_each_vendor) {
  for (const auto metric : {&Kernel::spill_instructions, &Kernel::spilled_registers,
                            &Kernel::spill_bytes, &Kernel::private_bytes}) {
    auto before = add_spills(make_kernel("flux"), 4000);
    before.*metric = 100;
    auto after = before;
    after.*metric = 149;
    EXPECT_THAT(find_diff_failures({before}, {after}), IsEmpty());
    after.*metric = 150;
    EXPECT_THAT(find_diff_failures({before}, {after}), ElementsAre(HasSubstr("spills much more")));
  }
}

TEST(diff_gates, a_few_more_spills_or_a_larger_local_array_pass) {
  auto before = add_spills(make_kernel("flux"));
  EXPECT_THAT(find_diff_failures({before}, {add_spills(before, 24)}), IsEmpty());
  before.spill_instructions = 4;
  EXPECT_THAT(find_diff_failures({before}, {add_spills(before, 800)}), IsEmpty());
  before.spill_instructions = 0;  // the spills are in a callee
  EXPECT_THAT(find_diff_failures({before}, {add_spills(before, 800)}),
              ElementsAre(HasSubstr("spills much more")));
}

TEST(diff_gates, occupancy_is_compared_at_launched_block_sizes) {
  const auto add_shared_memory = [](const Kernel& kernel, int bytes,
                                    const DiffOptions& options = {}) {
    return find_diff_failures({kernel}, {set_resources(kernel, 32, bytes)}, options);
  };
  const auto plain = make_kernel("reverse");
  EXPECT_THAT(add_shared_memory(plain, 48000),
              ElementsAre(HasSubstr("occupancy at 128 threads 100% -> 25%")));
  EXPECT_THAT(add_shared_memory(plain, 8000), IsEmpty());
  EXPECT_THAT(add_shared_memory(plain, 48000, {.has_fixed_block_size = true}), IsEmpty());
  const auto reduction = make_kernel("parallel_reduce Sum [Range]");
  EXPECT_THAT(add_shared_memory(reduction, 20000), IsEmpty());
  EXPECT_THAT(add_shared_memory(reduction, 48000),
              ElementsAre(HasSubstr("at 256 threads 100% -> 50%")));
  EXPECT_THAT(add_shared_memory(make_kernel("parallel_for Flux [Range]", 100, "gfx942"), 16384),
              ElementsAre(HasSubstr("at 256 threads 100% -> 50%")));
  EXPECT_THAT(find_diff_failures({set_resources(plain, 42)}, {set_resources(plain, 44)}),
              IsEmpty());
}

TEST(diff_gates, occupancy_is_compared_between_scan_and_inspect) {
  Kernel inspected{.name = "flux",
                   .target = "sm_90",
                   .registers = 32,
                   .private_bytes = 0,
                   .static_shared_bytes = 0,
                   .spills = false,
                   .preferred_block_size = 256,
                   .occupancy = 0.5};
  EXPECT_THAT(find_diff_failures({make_kernel("flux")}, {inspected}), IsEmpty());
  inspected.registers = 64;
  EXPECT_THAT(find_diff_failures({make_kernel("flux")}, {inspected}),
              ElementsAre(HasSubstr("occupancy at 256 threads 100% -> 50%")));
}

TEST(diff_gates, a_metric_that_becomes_unknown_fails) {
  auto known = make_kernel("flux");
  known.private_bytes = 16;
  known.atomics = Atomics::native;
  known.launch_mechanism = LaunchMechanism::argument;
  const auto expect_failure = [&](auto Kernel::* metric, const Kernel& before,
                                  const char* message) {
    auto unknown = before;
    (unknown.*metric).reset();
    EXPECT_THAT(find_diff_failures({before}, {unknown}), ElementsAre(HasSubstr(message)));
  };
  expect_failure(&Kernel::registers, known, "registers no longer known");
  expect_failure(&Kernel::static_shared_bytes, known, "static_shared_bytes no longer known");
  expect_failure(&Kernel::occupancy, known, "occupancy no longer known");
  expect_failure(&Kernel::atomics, known, "atomics no longer known");
  expect_failure(&Kernel::launch_mechanism, known, "launch_mechanism no longer known");
  expect_failure(&Kernel::private_bytes, known, "its stack no longer has a bound");
  expect_failure(&Kernel::spills, known, "may have begun to spill");
  expect_failure(&Kernel::spills, add_spills(known), "spills no longer known");
}

TEST(diff_gates, a_new_placeholder_fails_and_so_does_a_kernel_that_one_may_hide) {
  const auto scale = make_kernel("scale");
  for (const auto code : {CodeKind::bitcode, CodeKind::unread}) {
    const auto old_row = make_placeholder("old/lib.a(x.o)", "unknown", code);
    const auto new_row = make_placeholder("new/lib.a(x.o)", "unknown", code);
    EXPECT_THAT(find_diff_failures({scale}, {scale, new_row}),
                ElementsAre("gained: new input whose kernels cannot be listed: new/lib.a(x.o)"));
    EXPECT_THAT(find_diff_failures({scale, old_row}, {scale, new_row}), IsEmpty());
    EXPECT_THAT(find_diff_failures({scale, old_row}, {scale, new_row, new_row}),
                ElementsAre(HasSubstr("new input")));
    EXPECT_THAT(
        find_diff_failures({scale, old_row}, {scale, make_placeholder("y.o", "unknown", code)}),
        ElementsAre(HasSubstr("new input")));
    EXPECT_THAT(find_diff_failures({scale, make_kernel("flux"), old_row}, {scale, new_row}),
                ElementsAre("lost: no such kernel now, may now be in new/lib.a(x.o)"));
  }
}

std::string render_diff(const Diff& diff, OutputFormat format) {
  std::string text;
  write_table(make_diff_table(diff, format), format, 1,
              [&](std::string_view part) { text += part; });
  return text;
}

TEST(diff_gates, counts_and_names_what_it_could_not_compare) {
  const Report report{.kernels = {make_kernel("scale"), make_ptx("flux"), make_placeholder("x.o")}};
  const auto diff = diff_reports(report, report);
  EXPECT_FALSE(diff.fails());
  const auto text = render_diff(diff, OutputFormat::table);
  EXPECT_THAT(text, testing::ContainsRegex("unknown +compute_90 +flux +not compared: only ptx"));
  EXPECT_THAT(text, HasSubstr("its kernels cannot be listed: x.o"));
  EXPECT_THAT(text, HasSubstr("2 rows with the verdict unknown"));
  EXPECT_THAT(text, HasSubstr("in what was compared."));
}

TEST(diff_gates, shows_a_configuration_column_only_if_a_change_has_one) {
  Diff diff{.changes = {{.description = "pass -> skip", .case_id = "a"}}};
  using enum OutputFormat;
  for (const auto format : {table, markdown, csv, json}) {
    diff.changes[0].configuration.clear();
    EXPECT_THAT(render_diff(diff, format), Not(HasSubstr("configuration")));
    diff.changes[0].configuration = "Kokkos 5.1.1";
    EXPECT_THAT(render_diff(diff, format),
                testing::AllOf(HasSubstr("configuration"), HasSubstr("Kokkos 5.1.1")));
  }
}

TEST(diff_gates, many_changed_lambdas_give_linearly_many_matches_and_hide_no_spill) {
  constexpr int count = 500;
  for (const int new_count : {count, count + 1, count / 2, 2 * count}) {
    Build before, after;
    for (int i = 1; i <= count; ++i) before.push_back(make_lambda(i, 16 * i));
    for (int i = 1; i <= new_count; ++i) after.push_back(make_lambda(i, 16 * i + 1));
    EXPECT_LT(match_kernels(before, after, false).size(), 10U * count);
    EXPECT_THAT(find_diff_failures(before, after), IsEmpty());
    after.back() = add_spills(after.back());
    EXPECT_THAT(find_diff_failures(before, after), ElementsAre(HasSubstr("now spills")));
  }
}

}  // namespace
}  // namespace assay::gates
