// Properties of `diff` and of a baseline on random builds, whose kernels differ in code size.

#include <algorithm>
#include <numeric>
#include <random>

#include "../support/kernel_fixtures.hpp"

namespace assay::gates {

using namespace budget;
using namespace diff;
using namespace model;
using namespace support;

namespace {

/// A kernel in the source code, which is built for sm_80 and sm_90.
struct SourceKernel {
  enum class Kind { lambda, overload, instantiation };

  Kind kind;
  std::string function;
  int number;  ///< the lambda number, or what differs in the signature
  std::int64_t code_bytes;
  bool spills;
};

using Source = std::vector<SourceKernel>;

Build compile_source(const Source& source) {
  Build build;
  for (const auto& [kind, function, number, code_bytes, spills] : source) {
    const auto name = kind == SourceKernel::Kind::lambda
                          ? concat("parallel_for ", function, "::lambda#", number, " [Range]")
                      : kind == SourceKernel::Kind::overload
                          ? concat(function, "(T", number, ")")
                          : concat("parallel_for ", function, "<", number, "> [Range]");
    for (const auto* target : {"sm_80", "sm_90"}) {
      const auto kernel = make_kernel(name, code_bytes, target);
      build.push_back(spills ? add_spills(kernel) : kernel);
    }
  }
  return build;
}

struct gate_properties : testing::TestWithParam<int> {
  static constexpr int round_count = 40;
  std::mt19937 random{static_cast<unsigned>(GetParam())};

  int draw(std::size_t bound) { return static_cast<int>(random() % bound); }

  /// Its first kernel does not spill.
  Source generate_source() {
    Source source;
    for (int i = 0, count = 2 + draw(10); i < count; ++i) {
      const int function = draw(4);
      source.push_back({static_cast<SourceKernel::Kind>(function % 3), concat("f", function), 0,
                        100 + 16 * i, i > 0 && draw(3) == 0});
    }
    return renumber(source);
  }

  /// Permutes lambda numbers, parameter types and template arguments.
  Source renumber(Source source) {
    std::vector<int> numbers(2 * source.size());
    std::iota(numbers.begin(), numbers.end(), 1);
    std::ranges::shuffle(numbers, random);
    for (std::size_t i = 0; i < source.size(); ++i) source[i].number = numbers[i];
    return source;
  }

  Source rename_some(Source source) {
    for (auto& kernel : source) {
      if (draw(3) == 0) kernel.function = concat("renamed", draw(2));
    }
    return source;
  }

  Build shuffle(Build build) {
    std::ranges::shuffle(build, random);
    return build;
  }
};

TEST_P(gate_properties, no_renumbering_renaming_reordering_or_deletion_hides_a_first_spill) {
  for (int round = 0; round < round_count; ++round) {
    auto source = generate_source();
    const auto before = compile_source(source);
    source[0].spills = true;
    source[0].code_bytes += 1;
    // A deleted kernel that spilled could be the new one, as far as any metric tells.
    std::erase_if(source,
                  [&](const SourceKernel& kernel) { return !kernel.spills && draw(3) == 0; });
    if (draw(2) == 0) source = rename_some(source);
    if (draw(2) == 0) source = renumber(source);
    const auto after = shuffle(compile_source(source));
    ASSERT_THAT(find_diff_failures(shuffle(before), after), testing::Contains(HasSubstr("spills")))
        << "round " << round;
    ASSERT_THAT(find_violations(make_baseline(before), after),
                testing::Contains(HasSubstr("spills")))
        << "round " << round;
  }
}

TEST_P(gate_properties, renumbering_lambdas_and_reordering_alone_pass) {
  for (int round = 0; round < round_count; ++round) {
    auto source = generate_source();
    for (auto& kernel : source) kernel.kind = SourceKernel::Kind::lambda;
    const auto before = compile_source(source);
    const auto after = shuffle(compile_source(renumber(source)));
    ASSERT_THAT(find_diff_failures(before, after), IsEmpty()) << "round " << round;
    ASSERT_THAT(find_violations(make_baseline(before), after), IsEmpty()) << "round " << round;
  }
}

TEST_P(gate_properties, no_removal_of_kernels_is_silent) {
  for (int round = 0; round < round_count; ++round) {
    auto source = generate_source();
    const Report before{.kernels = compile_source(source)};
    source.resize(draw(source.size()));
    const Report after{.kernels = shuffle(compile_source(renumber(source)))};
    const auto diff = compare_reports(before, after, {});
    ASSERT_EQ(std::ranges::count(diff.changes, Change::Kind::lost, &Change::kind),
              std::ssize(before.kernels) - std::ssize(after.kernels));
    ASSERT_THAT(find_diff_failures(before.kernels, after.kernels, {.strict = true}),
                Not(IsEmpty()));
    ASSERT_THAT(find_violations(make_baseline(before.kernels), after.kernels),
                testing::Contains(HasSubstr("matches no kernel")));
  }
}

TEST_P(gate_properties, no_renumbering_or_reordering_hides_a_lost_target_or_lost_machine_code) {
  for (int round = 0; round < round_count; ++round) {
    const auto source = generate_source();
    const auto before = compile_source(source);
    auto after = compile_source(renumber(source));
    const auto row = after.begin() + draw(after.size());
    if (round % 3 == 0) after.erase(row);
    if (round % 3 == 1) *row = make_ptx(row->name);
    if (round % 3 == 2) *row = make_placeholder("lto.o");
    after = shuffle(after);
    ASSERT_THAT(find_diff_failures(before, after), Not(IsEmpty())) << "round " << round;
    ASSERT_THAT(find_violations(make_baseline(before), after), Not(IsEmpty())) << "round " << round;
  }
}

TEST_P(gate_properties, an_update_from_one_unchanged_function_changes_no_entry) {
  for (int round = 0; round < round_count; ++round) {
    auto source = generate_source();
    const auto baseline = make_baseline(shuffle(compile_source(source)));
    const auto function = source[0].function;
    std::erase_if(source, [&](const SourceKernel& kernel) { return kernel.function != function; });
    ASSERT_EQ(update_budget_baseline(baseline, "b.toml", compile_source(source)), baseline);
  }
}

INSTANTIATE_TEST_SUITE_P(seed, gate_properties, testing::Values(1, 2, 3));

}  // namespace
}  // namespace assay::gates
