#include <algorithm>
#include <set>

#include <assay/budget/check/baseline_check.hpp>
#include <assay/budget/check/baseline_update.hpp>
#include <assay/budget/check/launch_check.hpp>
#include <assay/model/target.hpp>
#include <assay/output/views/views.hpp>
#include <assay/results/launches.hpp>
#include <assay/results/requests.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/exit_status.hpp>
#include "input.hpp"
#include "output.hpp"

namespace assay::cli {

using budget::BudgetEntry;
using support::concat;

namespace {

struct CheckCommand : Command {
  std::vector<std::string> paths;
  std::string budget_path;
  bool update = false;
  bool prune = false;
  InputLoader input;
  Output output;
  budget::Budget budget;
  LoadedInputs loaded;

  CheckCommand() {
    name = "check";
    summary = "Check the metrics of kernels and launches against a budget";
    examples =
        "  assay check --budget budget.toml app\n"
        "  assay check --budget budget.toml app --update";
  }

  void add_options(CLI::App& parser) override {
    parser.add_option("FILE", paths, "Binaries, directories or reports");
    parser.add_option("--budget", budget_path, "Budget file, in TOML")
        ->type_name("FILE")
        ->required();
    parser.add_flag("--update", update,
                    "Write the current metrics into the budget's baseline before checking");
    parser.add_flag("--prune", prune,
                    "With --update: also remove baseline entries that match no input kernel");
    input.add_options(parser);
    output.add_options(parser);
  }

  /// Whether the filters are certain to exclude every kernel that `entry` covers.
  bool is_filtered_out(const BudgetEntry& entry, const std::set<std::string>& input_targets) const {
    const auto may_overlap = [&](const std::string& filter) {
      return model::matches_target(entry.target, filter) ||
             (entry.target.find('*') != filter.npos && filter.find('*') != filter.npos);
    };
    const auto matches_filter = [&](const std::string& filter) {
      return model::matches_target(filter, entry.target) || may_overlap(filter);
    };
    // A filter also keeps code for other targets that its device would run.
    const bool is_target_selected = input.targets.empty() ||
                                    std::ranges::any_of(input.targets, matches_filter) ||
                                    (entry.is_baseline() && input_targets.contains(entry.target));
    return !is_target_selected || (entry.exact && !input.matches_name_filter(entry.name));
  }

  std::string read_budget_text() const {
    namespace fs = std::filesystem;
    std::error_code ignored;
    if (update && !fs::exists(fs::symlink_status(budget_path, ignored))) return {};
    if (update && !fs::is_regular_file(budget_path, ignored))
      throw Error(concat(budget_path, ": not updated, because it is not a regular file"));
    return support::read_file(budget_path, budget::max_budget_bytes);
  }

  /// Throws Error unless the run that wrote each report has ended.
  static void require_complete(const model::Report& report) {
    for (const auto& node : report.nodes) {
      if (node.state == model::Node::State::complete) continue;
      throw Error(concat("the report of node ", node.name, " is ", to_string(node.state),
                         ", so it cannot be checked against a budget"));
    }
    if (!report.complete)
      throw Error("a report is incomplete, so it cannot be checked against a budget");
  }

  /// Rewrites the baseline of the budget file, whose content is `toml`, and reloads `budget`.
  void update_baseline(const std::string& toml) {
    const budget::UpdateScope scope{
        [&](std::string_view kernel) { return input.matches_name_filter(kernel); }, loaded.files,
        prune};
    const auto updated =
        budget::update_budget_baseline(toml, budget_path, loaded.report.kernels, scope);
    budget = budget::parse_budget(updated, budget_path, input.threads);
    support::replace_file(budget_path, updated);
  }

  int run() override {
    if (prune && !update) throw Error("--prune needs --update");
    output.protect_inputs({budget_path});
    if (!output.is_standard_output() && is_same_file(output.path, budget_path))
      throw Error(concat(budget_path, ": is both the budget and the output"));
    const auto toml = read_budget_text();
    budget = budget::parse_budget(toml, budget_path, input.threads);

    loaded = input.load(paths);
    output.protect_inputs(loaded.files);
    if (loaded.print_errors()) return support::exit_usage_error;
    auto& report = loaded.report;
    require_complete(report);
    const auto problems = results::find_completeness_problems(report);
    results::add_launched_kernels(report.launches, report.kernels);
    input.require_applicable_options({&loaded});

    std::set<std::string> targets;
    for (const auto& kernel : report.kernels) targets.insert(kernel.target);
    const budget::CheckOptions check_options{
        [&](const BudgetEntry& entry) { return is_filtered_out(entry, targets); },
        input.block_size > 0, update};
    if (update) {
      if (!problems.empty())
        throw Error(concat(budget_path, ": not updated from an incomplete report: ", problems[0]));
      const auto limits_atomics = [&](const BudgetEntry& entry) {
        return entry.has_limit("atomics") && !check_options.is_filtered_out(entry);
      };
      // An update without --atomics would remove those limits.
      if (!input.atomics && std::ranges::any_of(budget, limits_atomics))
        throw Error(concat(budget_path, ": limits atomics, so --update needs --atomics"));
      update_baseline(toml);
    }
    if (budget.empty()) throw Error(concat(budget_path, ": has no [[kernel]] table"));
    auto result = budget::check_build(budget, report.kernels, check_options);
    if (budget.empty()) throw Error(concat(budget_path, ": the filters leave none of its entries"));
    budget::check_launches(budget, report.launches, result);
    for (const auto& problem : problems)
      result.violations.push_back(
          budget::make_violation(budget::Violation::Kind::failed, {.name = "(report)"}, problem));
    output.write(output::make_budget_table(result, report.kernels.size()), input.threads);
    return result.violations.empty() ? support::exit_success : support::exit_check_failed;
  }
};

const Registration<CheckCommand> check_command;

}  // namespace
}  // namespace assay::cli
