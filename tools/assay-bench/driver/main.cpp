#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

#include <assay/results/assessment.hpp>
#include <assay/runner/session/kokkos_session.hpp>
#include <assay/serialization/report_json.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/environment.hpp>
#include <assay/support/error.hpp>
#include <assay/support/exit_status.hpp>
#include <assay/support/text.hpp>

#include "tables.hpp"

namespace assay::bench {
namespace {

void print(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void run_probes(const Settings& settings, model::Report& report) {
  const auto backend = make_backend(settings.backend);
  Bench bench(*backend, settings);
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  report.environment["host.name"] = host.data();
  if (const auto node = support::get_environment_variable("ASSAY_NODE"); !node.empty()) {
    report.environment["host.node"] = node;  // as the suite does, so that the two reports merge
  }
  const auto properties = "bench." + settings.backend;
  report.environment[properties + ".side"] = std::to_string(bench.get_side());
  report.environment[properties + ".host_threads"] = report.environment["host.threads"];
  print(support::concat("Kokkos ", report.environment["kokkos.version"], ", ", settings.backend,
                        " on ", support::escape_control_characters(backend->device().name),
                        ", arrays of ", bench.get_side(), "^3 doubles",
                        settings.quick ? " (--quick: the times say little)" : "", "\n\n"));
  std::fflush(stdout);

  backend->run_probes(bench);
  const auto rows = bench.get_rows();
  write_timings(rows, print);
  if (!bench.get_comparisons().empty()) {
    print("\n");
    write_comparisons(bench.get_comparisons(), print);
  }
  for (const auto& row : rows) report.timings.push_back(row.timing);
  for (auto& timing : make_search_timings(bench.get_comparisons(), settings.backend)) {
    report.timings.push_back(std::move(timing));
  }
}

int run(const Settings& settings) {
  model::Report report{.complete = false};
  const auto save = [&] {
    if (!settings.output.empty())
      support::replace_file(settings.output, serialization::to_json(report));
  };
  support::reject_binary_output_path(settings.output);
  save();  // so that a bad path shows at once, and a crash leaves no stale report
  // By default the session starts only a few host threads, which suits the suite.
  setenv("KOKKOS_NUM_THREADS", std::to_string(get_host_thread_count()).c_str(), /*overwrite=*/0);
  report.environment = runner::start_kokkos(settings.kokkos_arguments);
  try {
    run_probes(settings, report);
  } catch (...) {
    runner::stop_kokkos();
    throw;
  }
  runner::stop_kokkos();
  report.complete = true;
  save();
  return results::assess_report(report).passes() ? support::exit_success
                                                 : support::exit_check_failed;
}

}  // namespace
}  // namespace assay::bench

int main(int argc, char** argv) {
  using namespace assay;
  try {
    const auto settings = bench::parse_settings(argc, argv, bench::list_backend_names());
    return settings ? bench::run(*settings) : assay::support::exit_success;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "assay-bench: %s\n",
                 assay::support::escape_control_characters(error.what()).c_str());
    return assay::support::exit_usage_error;
  }
}
