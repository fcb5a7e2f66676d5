#include <algorithm>

#include <assay/model/metric.hpp>
#include <assay/output/views/views.hpp>
#include <assay/support/exit_status.hpp>
#include <assay/support/sort.hpp>
#include "input.hpp"
#include "output.hpp"

namespace assay::cli {
namespace {

/// Sorts by `key`, with the worst value first and unknown values last.
void sort_kernels(std::vector<Kernel>& kernels, std::string_view key) {
  if (key == "name" || key == "target") {
    support::sort_by(kernels, [&](const Kernel& k) {
      return std::string_view(key == "name" ? k.name : k.target);
    });
    return;
  }
  const auto& metric = model::get_metric(key);
  const double sign = metric.direction == model::AnyMetric::Direction::higher_is_better ? 1 : -1;
  support::sort_by(kernels, [&](const Kernel& kernel) {
    const auto value = metric.get(kernel);
    return std::pair(!value, sign * value.value_or(0));
  });
}

struct ScanCommand : Command {
  std::vector<std::string> paths;
  std::string sort_key;
  bool only_spilling = false;
  InputLoader input;
  Output output;
  LoadedInputs loaded;

  ScanCommand() {
    name = "scan";
    summary = "List the kernels of NVIDIA, AMD and Intel binaries, with their resources";
    examples =
        "  assay scan build/\n"
        "  assay scan app --name '*Flux*' --target sm_90 --sort registers\n"
        "  assay scan app -o before.json";
  }

  void add_options(CLI::App& parser) override {
    parser.add_option(
        "FILE", paths,
        "Executables, libraries, objects, archives, device images, reports or directories");
    parser
        .add_option("--sort", sort_key,
                    "Sort by name, target or a metric, with the worst value first")
        ->type_name("KEY");
    parser.add_flag("--spilling", only_spilling, "Omit kernels that are known not to spill");
    input.add_options(parser);
    output.add_options(parser);
  }

  int run() override {
    loaded = input.load(paths);
    output.protect_inputs(loaded.files);
    auto& kernels = loaded.report.kernels;
    const bool failed = loaded.print_errors();
    if (failed && kernels.empty()) return support::exit_usage_error;
    if (!failed) input.require_applicable_options({&loaded});
    if (only_spilling)
      std::erase_if(kernels, [](const Kernel& kernel) {
        return kernel.is_final() && kernel.spills == false;
      });
    if (!sort_key.empty()) sort_kernels(kernels, sort_key);
    output.write([&](const support::Sink& sink) {
      output::write_kernels(loaded.report, output.get_format(), input.threads, sink);
    });
    return failed ? support::exit_usage_error : support::exit_success;
  }
};

const Registration<ScanCommand> scan_command;

}  // namespace
}  // namespace assay::cli
