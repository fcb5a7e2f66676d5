#include <algorithm>

#include <assay/output/views/views.hpp>
#include <assay/results/merge.hpp>
#include <assay/results/report_baseline.hpp>
#include <assay/serialization/report_json.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/exit_status.hpp>
#include <assay/support/text.hpp>
#include "input.hpp"
#include "output.hpp"
#include "report_files.hpp"

namespace assay::cli {

using output::OutputFormat;
using support::concat;

namespace {

struct ReportCommand : Command {
  std::vector<std::string> paths;
  std::vector<std::string> node_lists;
  std::vector<std::string> baseline_paths;  ///< a list, to distinguish an empty path from none
  bool accept = false;
  diff::DiffOptions diff_options;
  InputLoader input;
  Output output{.is_report_command = true};
  LoadedInputs loaded;
  std::optional<model::Report> baseline;  ///< empty if the baseline file does not exist
  std::optional<diff::Diff> diff;

  ReportCommand() {
    name = "report";
    summary = "Merge reports, give one verdict, and show them as text, Markdown or a web page";
    examples =
        "  assay report report.json bench.json -o report.html\n"
        "  assay report report.json --baseline ci/h200.json -o summary.md\n"
        "  assay report report.json --baseline ci/h200.json --accept\n"
        "  assay report nodes/ --expect-node gpu1,gpu2\n"
        "  assay report run.rank*.json -o run.json";
  }

  void add_options(CLI::App& parser) override {
    parser.add_option("FILE", paths, "Reports, or directories to search for them");
    parser.add_option("--baseline", baseline_paths, "Fail on a regression against this report")
        ->type_name("FILE");
    parser.add_flag("--accept", accept, "Store the merged report as the baseline");
    parser.add_flag("--gate-on-time", diff_options.gate_on_time,
                    "Also fail if a timing is slower than the baseline's by more than its spread");
    parser
        .add_option("--expect-node", node_lists,
                    "Fail if one of these comma-separated nodes has no report")
        ->type_name("NAMES");
    output.add_options(parser);
  }

  void parse_expected_nodes() {
    for (const auto& list : node_lists) {
      const auto names = support::split_list(list);
      if (names.empty() || list.find_first_of("[] \t\n") != list.npos) {
        throw Error(concat("--expect-node expects comma-separated names, not \"", list,
                           "\"; `scontrol show hostnames` expands a range"));
      }
      input.expected_nodes.insert(input.expected_nodes.end(), names.begin(), names.end());
    }
  }

  std::vector<std::string> list_files() {
    ReportFileList list;
    for (const auto& path : paths) {
      if (!std::filesystem::is_directory(path)) {
        list.add_file(path);
        continue;
      }
      const auto first = std::ssize(list.files);
      if (list.add_directory(path) == 0 && input.expected_nodes.empty())
        throw Error(concat(path, ": contains no .json file"));
      input.node_files.insert(list.files.begin() + first, list.files.end());
    }
    return list.files;
  }

  void read_baseline(const std::vector<std::string>& files) {
    if (baseline_paths.size() > 1 || std::ranges::count(baseline_paths, "") > 0)
      throw Error("--baseline expects one non-empty path");
    if (baseline_paths.empty() && (accept || diff_options.gate_on_time))
      throw Error("--accept and --gate-on-time need --baseline FILE");
    if (baseline_paths.empty()) return;
    const auto& path = baseline_paths[0];
    const auto is_baseline = [&](const std::string& file) { return is_same_file(file, path); };
    if (is_baseline(output.path) || std::ranges::any_of(files, is_baseline))
      throw Error(concat(path, ": the baseline cannot be an input or the output too"));
    if (!std::filesystem::exists(path)) return;
    baseline = input.load_report(path);
    const auto& launches = baseline->launches;
    const auto has_time = [](const model::LaunchStatistics& row) {
      return row.seconds.has_value();
    };
    if (diff_options.gate_on_time && !accept && !launches.empty() &&
        std::ranges::none_of(launches, has_time))
      throw Error(concat("--gate-on-time cannot apply: ", path,
                         " has no times for its launches; store it with --accept --gate-on-time"));
  }

  void store_baseline(const model::Report& report) const {
    const auto& path = baseline_paths[0];
    const auto refusal =
        results::find_baseline_rejection_reason(report, baseline ? &*baseline : nullptr);
    if (!refusal.empty()) throw Error(concat(path, ": not written, because ", refusal));
    const auto directory = std::filesystem::path(path).parent_path();
    if (!directory.empty()) std::filesystem::create_directories(directory);
    support::replace_file(
        path, serialization::to_json(results::make_baseline(report, diff_options.gate_on_time)));
  }

  /// Adds the result of the comparison to `verdict`. Accepted changes do not fail it.
  void assess_changes(results::Assessment& verdict) const {
    const auto add_reason = [&](std::string reason) {
      if (!accept) verdict.reasons.push_back(std::move(reason));
    };
    if (!baseline) return add_reason("the baseline does not exist");
    auto& warnings =
        (verdict.configurations.empty() ? verdict : verdict.configurations[0]).warnings;
    for (const auto& [property, before] : results::get_stable_properties(baseline->environment)) {
      const auto after = model::get_property(verdict.report.environment, property);
      if (!after.empty() && after != before)
        warnings.push_back(concat(property, " is ", after, ", but ", before, " in the baseline"));
    }
    if (diff->disjoint) add_reason("the baseline has nothing in common with the report");
    if (const auto count = std::ranges::count(diff->changes, true, &diff::Change::fails); count > 0)
      add_reason(concat(support::format_count(count, "regression"), " against the baseline"));
  }

  output::Section make_baseline_section() const {
    const auto& path = baseline_paths[0];
    std::string command = "assay report";
    for (const auto& argument : paths)
      support::append(command, " ", support::quote_shell_argument(argument));
    support::append(command, " --baseline ", support::quote_shell_argument(path), " --accept");

    output::Section section{"Changes against the baseline"};
    if (diff) section.table = output::make_diff_table(*diff, OutputFormat::table);
    if (accept) {
      section.entries = {{concat("Accepted as the baseline ", path)}};
    } else if (!baseline) {
      section.entries = {{concat(path, " does not exist. To create it:"), "", command}};
    } else if (diff->disjoint || !diff->changes.empty()) {
      section.entries = {{"To make this report the baseline:", "", command}};
    }
    return section;
  }

  int run() override {
    parse_expected_nodes();
    const auto files = list_files();
    read_baseline(files);
    loaded = input.load(files);
    output.protect_inputs(loaded.files);
    const auto& report = loaded.report;
    const bool has_errors = loaded.print_errors();
    if (has_errors && results::is_empty(report)) return support::exit_usage_error;

    auto verdict = results::assess_report(report);
    output::ReportDocument document{verdict};
    if (!baseline_paths.empty()) {
      auto comparison = accept ? diff::DiffOptions() : diff_options;
      comparison.lists_all_points = output.get_format() == OutputFormat::html;
      if (baseline) diff = diff::compare_reports(*baseline, report, comparison);
      if (accept) store_baseline(report);
      assess_changes(verdict);
      document.baseline = make_baseline_section();
      if (diff) {
        document.diff = &*diff;
        document.changes = output::make_diff_table(*diff, OutputFormat::json);
      }
    }
    output.write([&](const support::Sink& sink) {
      output.get_format_info().write_report(document, {input.threads, output.uses_colour()}, sink);
    });
    if (!output.is_standard_output() || output.get_format() == OutputFormat::csv)
      print_message(output::format_verdict(verdict));
    return has_errors         ? support::exit_usage_error
           : verdict.passes() ? support::exit_success
                              : support::exit_check_failed;
  }
};

const Registration<ReportCommand> report_command;

}  // namespace
}  // namespace assay::cli
