#include <array>

#include <assay/output/views/views.hpp>
#include <assay/support/exit_status.hpp>
#include "input.hpp"
#include "output.hpp"

namespace assay::cli {
namespace {

struct DiffCommand : Command {
  std::array<std::string, 2> paths;
  diff::DiffOptions diff_options;
  InputLoader input;
  Output output;
  std::array<LoadedInputs, 2> sides;

  DiffCommand() {
    name = "diff";
    summary = "Compare two builds or reports, and fail on a regression";
    examples =
        "  assay diff old/app new/app\n"
        "  assay diff before.json build/ --exclude '* Kokkos::Impl::*' -o changes.md";
  }

  void add_options(CLI::App& parser) override {
    parser.add_option("OLD", paths[0], "Binary, directory or report before the change");
    parser.add_option("NEW", paths[1], "Binary, directory or report after the change");
    parser.add_flag("--strict", diff_options.strict,
                    "Also fail if a kernel is lost, or a new kernel may spill");
    parser.add_flag("--gate-on-time", diff_options.gate_on_time,
                    "Also fail if a timing is slower by more than its spread");
    parser.add_flag("--ignore-target", diff_options.ignore_target,
                    "Match kernels that were built for different targets");
    input.add_options(parser);
    output.add_options(parser);
  }

  void require_applicable_diff_options() const {
    const auto& before = sides[0].report;
    const auto& after = sides[1].report;
    if (!before.kernels.empty() || !after.kernels.empty()) return;
    if (diff_options.ignore_target)
      throw Error("--ignore-target applies to no input: it needs kernels");
    if (diff_options.strict && before.launches.empty() && after.launches.empty())
      throw Error("--strict applies to no input: it needs kernels or a trace");
  }

  int run() override {
    support::for_each_index(2, input.threads, [&](std::size_t side, int) {
      sides.at(side) = input.load({paths.at(side)});
    });
    for (const auto& side : sides) output.protect_inputs(side.files);
    bool failed = false;
    for (const auto& side : sides) failed |= side.print_errors();
    if (failed) return support::exit_usage_error;
    input.require_applicable_options({&sides[0], &sides[1]});
    require_applicable_diff_options();
    diff_options.has_fixed_block_size = input.block_size > 0;
    const auto diff = diff::diff_reports(sides[0].report, sides[1].report, diff_options);
    output.write(output::make_diff_table(diff, output.get_format()), input.threads);
    return diff.fails() ? support::exit_check_failed : support::exit_success;
  }
};

const Registration<DiffCommand> diff_command;

}  // namespace
}  // namespace assay::cli
