#include <gmock/gmock.h>

#include <random>

#include <assay/diff/diff.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/error.hpp>

namespace assay {

using namespace diff;
using namespace model;
using namespace support;

namespace {

Kernel make_minimal_kernel(const std::string& name, int code_bytes = 100, bool spills = false) {
  return {.symbol = name,
          .name = name,
          .target = "sm_90",
          .registers = 32,
          .private_bytes = spills ? 8 : 0,
          .spills = spills,
          .occupancy = 1,
          .code = CodeKind::machine,
          .code_bytes = code_bytes};
}

Kernel make_minimal_lambda(int number, int code_bytes, bool spills = false) {
  return make_minimal_kernel(concat("parallel_for step::lambda#", number, " [Range]"), code_bytes,
                             spills);
}

/// A line for each change; those that fail start with `!`.
std::string format_changes(const Report& before, const Report& after,
                           const DiffOptions& options = {}) {
  std::string text;
  for (const auto& change : diff_reports(before, after, options).changes) {
    append(text, change.fails ? "!" : "",
           Change::kind_names.at(static_cast<std::size_t>(change.kind)), ": ", change.description,
           "\n");
  }
  return text;
}

std::string format_kernel_changes(std::vector<Kernel> before, std::vector<Kernel> after,
                                  const DiffOptions& options = {}) {
  return format_changes({.kernels = std::move(before)}, {.kernels = std::move(after)}, options);
}

template <class Edit>
std::string format_edit(Edit edit, const Kernel& before = make_minimal_kernel("k")) {
  auto after = before;
  edit(after);
  return format_kernel_changes({before}, {after});
}

TEST(diff, only_regressions_fail) {
  using testing::StartsWith;
  EXPECT_EQ(format_edit([](Kernel&) {}), "");
  EXPECT_EQ(format_edit([](Kernel& k) { k.registers = 34; }), "changed: registers 32 -> 34\n");
  EXPECT_EQ(format_edit([](Kernel& k) { k.occupancy = 0.75; }), "!worse: occupancy 100% -> 75%\n");
  EXPECT_EQ(format_edit([](Kernel& k) { k.private_bytes = 8; }), "!worse: private bytes 0 -> 8\n");
  EXPECT_THAT(format_edit([](Kernel& k) { k.private_bytes = {}; }), StartsWith("!worse"));
  EXPECT_THAT(format_edit([](Kernel& k) {
                k = {.name = "k", .target = "compute_90", .code = CodeKind::ptx};
              }),
              StartsWith("!worse: no longer has final"));
  auto launched = make_minimal_kernel("k");
  launched.preferred_block_size = 128;
  launched.launch_mechanism = LaunchMechanism::argument;
  launched.atomics = Atomics::native;
  EXPECT_EQ(format_edit([](Kernel& k) { k.preferred_block_size = 256; }, launched),
            "!worse: block size 128 -> 256\n");
  EXPECT_THAT(
      format_edit([](Kernel& k) { k.launch_mechanism = LaunchMechanism::global_memory; }, launched),
      StartsWith("!worse"));
  EXPECT_EQ(format_edit([](Kernel& k) { k.atomics = Atomics::cas_loop; }, launched),
            "!worse: atomics native -> cas_loop\n");
}

TEST(diff, describes_cause_and_effects_in_both_directions) {
  auto before = make_minimal_kernel("k");
  before.registers = 96;
  before.occupancy = 0.3125;
  auto after = make_minimal_kernel("k", 100, true);
  after.registers = 64;
  after.occupancy = 0.5;
  after.launch_bound_threads = 1024;
  EXPECT_EQ(format_kernel_changes({before}, {after}),
            "!worse: launch bound added: registers 96 -> 64, now spills, private bytes 0 -> 8, "
            "occupancy 31% -> 50%\n");
  EXPECT_THAT(format_kernel_changes({after}, {before}),
              testing::StartsWith("!mixed: launch bound removed"));
  EXPECT_THAT(
      format_kernel_changes({make_minimal_kernel("k", 100, true)}, {make_minimal_kernel("k")}),
      testing::StartsWith("better: no longer spills"));
}

TEST(diff, growing_private_memory_fails_if_spills_are_unknown) {
  auto before = make_minimal_kernel("k");
  before.private_bytes = 800;
  const auto grow = [](Kernel& k) { k.private_bytes = 900; };
  EXPECT_EQ(format_edit(grow, before), "changed: private bytes 800 -> 900\n");
  before.spills.reset();
  EXPECT_EQ(format_edit(grow, before),
            "!worse: private bytes 800 -> 900, may have begun to spill\n");
}

TEST(diff, ranks_by_consequence) {
  auto low_occupancy = make_minimal_kernel("a");
  low_occupancy.occupancy = 0.25;
  EXPECT_THAT(
      format_kernel_changes({make_minimal_kernel("a"), make_minimal_kernel("b"),
                             make_minimal_kernel("c"), make_minimal_kernel("d")},
                            {low_occupancy, make_minimal_kernel("b", 200),
                             make_minimal_kernel("c", 100, true), make_minimal_kernel("e")}),
      testing::MatchesRegex("!worse: now spills.*!worse: occupancy.*lost.*gained.*changed.*"));
}

TEST(diff, lost_kernels_fail_only_if_strict) {
  EXPECT_EQ(format_kernel_changes({make_minimal_kernel("a"), make_minimal_kernel("b")},
                                  {make_minimal_kernel("a")}),
            "lost: no such kernel now\n");
  EXPECT_EQ(format_kernel_changes({make_minimal_kernel("a"), make_minimal_kernel("b")},
                                  {make_minimal_kernel("a")}, {.strict = true}),
            "!lost: no such kernel now\n");
}

TEST(diff, disjoint_or_incomplete_reports_do_not_pass) {
  const auto throws_disjoint_error =
      testing::ThrowsMessage<Error>(testing::HasSubstr("nothing to compare"));
  auto other = make_minimal_kernel("k");
  other.target = "sm_80";
  EXPECT_THAT([&] { format_kernel_changes({make_minimal_kernel("k")}, {other}); },
              throws_disjoint_error);
  EXPECT_EQ(format_kernel_changes({make_minimal_kernel("k")}, {other}, {.ignore_target = true}),
            "");
  EXPECT_THAT([&] { format_kernel_changes({make_minimal_kernel("k")}, {}); },
              throws_disjoint_error);
  const Kernel ptx{.name = "k", .code = CodeKind::ptx};
  EXPECT_THAT([&] { format_kernel_changes({ptx}, {ptx}); }, throws_disjoint_error);
  EXPECT_THAT(format_changes({.kernels = {make_minimal_kernel("k")}},
                             {.complete = false, .kernels = {make_minimal_kernel("k")}}),
              testing::StartsWith("!worse: the new report is incomplete: its run did not finish"));
}

TEST(diff, copies_that_differ_only_in_what_is_known_match_themselves) {
  std::vector copies{make_minimal_kernel("k"), make_minimal_kernel("k")};
  copies[1].private_bytes.reset();
  EXPECT_EQ(format_kernel_changes(copies, copies),
            "unknown: private bytes not compared: its stack has no bound\n");
}

TEST(diff, two_variants_match_one_kernel_in_both_directions) {
  std::vector variants{make_minimal_kernel("k"), make_minimal_kernel("k", 100, true)};
  variants[0].variant = "no-stride";
  variants[1].variant = "grid-stride";
  EXPECT_EQ(format_kernel_changes({make_minimal_kernel("k")}, variants),
            "!worse: now spills, private bytes 0 -> 8\n");
  EXPECT_EQ(format_kernel_changes(variants, {make_minimal_kernel("k")}),
            "better: no longer spills, private bytes 8 -> 0\n");
}

TEST(diff, an_ambiguous_match_is_marked_and_hides_no_regression) {
  EXPECT_THAT(format_kernel_changes({make_minimal_lambda(1, 100)},
                                    {make_minimal_lambda(1, 110), make_minimal_lambda(2, 500)}),
              testing::MatchesRegex(
                  "gained.*changed: ambiguous match, the closest: code bytes 100 -> 110\n"));
  EXPECT_THAT(
      format_kernel_changes({make_minimal_lambda(1, 100)},
                            {make_minimal_lambda(1, 110), make_minimal_lambda(2, 500, true)}),
      testing::StartsWith("!worse: ambiguous match, not the closest: now spills"));
}

TEST(diff, an_inserted_lambda_neither_causes_nor_hides_a_regression) {
  std::mt19937 random(4);
  for (int round = 0; round < 300; ++round) {
    std::vector<Kernel> before;
    std::vector<Kernel> after;
    const int count = 1 + static_cast<int>(random() % 6);
    const int inserted_number = 1 + static_cast<int>(random() % count);
    after.push_back(make_minimal_lambda(inserted_number, 50, random() % 2 == 0));
    for (int number = 1; number <= count; ++number) {
      before.push_back(make_minimal_lambda(number, 100 * number, number > 1 && random() % 2 == 0));
      after.push_back(make_minimal_lambda(number + (number >= inserted_number ? 1 : 0),
                                          100 * number, *before.back().spills));
    }
    ASSERT_THAT(format_kernel_changes(before, after), testing::MatchesRegex("gained: [^\n]*\n"));
    after[1] = make_minimal_lambda(inserted_number == 1 ? 2 : 1, 120, true);
    ASSERT_THAT(format_kernel_changes(before, after), testing::StartsWith("!worse"));
  }
}

TEST(diff, lists_only_the_metrics_that_regressed) {
  const auto before = make_minimal_kernel("k", 100, true);
  auto after = make_minimal_kernel("k");
  after.registers = 64;
  EXPECT_THAT(compare_kernels(before, after).regressed_metrics, testing::IsEmpty());
  EXPECT_THAT(compare_kernels(after, before).regressed_metrics, testing::ElementsAre("spills"));
  after.occupancy = 0.5;
  EXPECT_THAT(compare_kernels(before, after).regressed_metrics, testing::ElementsAre("occupancy"));
  const auto make_trace = [](const Kernel& kernel) {
    return Report{.launches = {{.label = "x", .kernel = kernel, .succeeded = true, .count = 1}}};
  };
  EXPECT_THAT(diff_reports(make_trace(before), make_trace(after)).changes.at(0).regressed_metrics,
              testing::ElementsAre("occupancy"));
}

TEST(diff, abbreviates_new_points_unless_all_are_requested) {
  const Report before{.cases = {{"a"}}};
  const Report after{.cases = {{.id = "a", .findings = {{"p"}, {"q"}, {"r"}, {"s"}, {"t"}}}}};
  EXPECT_THAT(format_changes(before, after), testing::HasSubstr("2 more"));
  EXPECT_THAT(format_changes(before, after, {.lists_all_points = true}),
              testing::HasSubstr("p, q, r, s, t"));
}

TEST(diff, compares_case_statuses) {
  const auto format_status_change = [](Status before, Status after) {
    return format_changes({.cases = {{"a", before}}}, {.cases = {{"a", after}}});
  };
  EXPECT_EQ(format_status_change(Status::pass, Status::crash), "!worse: pass -> crash\n");
  EXPECT_EQ(format_status_change(Status::pass, Status::skip), "!worse: pass -> skip\n");
  EXPECT_EQ(format_status_change(Status::fail, Status::pass), "better: fail -> pass\n");
  EXPECT_EQ(format_status_change(Status::fail, Status::skip), "changed: fail -> skip\n");
  EXPECT_EQ(format_changes({.cases = {{"a", Status::pass}, {"b", Status::pass}}},
                           {.cases = {{"a", Status::pass}, {"c", Status::fail}}}),
            "!lost: no such case now; was pass\n!gained: new case: fail\n");
  EXPECT_EQ(format_changes({.cases = {{"a"}}}, {.cases = {{.id = "a", .findings = {{"n=3"}}}}}),
            "!worse: fails at new points: n=3\n");
}

}  // namespace
}  // namespace assay
