#include "settings.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include <assay/support/build_settings.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/error.hpp>

namespace assay::bench {

using support::concat;

namespace {

using Names = std::vector<std::string>;

constexpr int min_side = 16;
constexpr int max_side = 1200;  // every index fits an int
constexpr int quick_side = 48;

constexpr const char* help_footer = R"(Arguments that start with --kokkos- are passed to Kokkos.

Examples:
  assay-bench -o bench.json
  assay-bench --backend serial --probe triad --side 200
  assay-bench --sweeps --kokkos-device-id=1

Exit status: 0 all verified, 1 a result was not verified, 2 usage error.)";

const Names& get_probe_names(bool sweeps) {
  static const Names timed{"copy",   "triad", "heat_3d",        "nodal_accumulation",
                           "reduce", "scan",  "launch_latency", "atomic_add"};
  static const Names swept{"heat_3d", "transpose_2d", "blur_2d", "relax_4d"};
  return sweeps ? swept : timed;
}

std::string join_names(const Names& names) {
  std::string text;
  for (const auto& name : names) support::append(text, text.empty() ? "" : ", ", name);
  return text;
}

void require_known_name(const Names& names, const std::string& name, const char* kind) {
  if (std::find(names.begin(), names.end(), name) != names.end()) return;
  throw Error(concat("there is no ", kind, " \"", name, "\"; choose from ", join_names(names)));
}

void add_options(CLI::App& app, Settings& settings, const Names& backends) {
  app.option_defaults()->take_last();
  app.add_option("--backend", settings.backend,
                 concat("One of ", join_names(backends), ". Default: ", backends.front()))
      ->type_name("NAME");
  app.add_option(
         "--probe", settings.probes,
         concat("Run only this probe; may be repeated. Default: all of\n",
                join_names(get_probe_names(false)),
                "\nThe probe `control` is deliberately incorrect and must fail verification"))
      ->type_name("NAME")
      ->allow_extra_args(false)
      ->take_all();
  app.add_flag("--sweeps", settings.sweeps,
               concat("Instead, compare Kokkos's default policy with the quick and the exhaustive\n"
                      "search of assay::sweep, on ",
                      join_names(get_probe_names(true))));
  app.add_option("--side", settings.side,
                 "Each array holds about N^3 doubles. Default: larger than the cache")
      ->type_name("N")
      ->check(CLI::Range(min_side, max_side).description(""));
  app.add_flag("--quick", settings.quick,
               "Use small arrays: verifies the results, but times the cache");
  app.add_option("-o,--output", settings.output, "Also write a JSON report")->type_name("FILE");
  app.set_version_flag("--version", "assay-bench " ASSAY_VERSION);
  app.footer(help_footer);
}

}  // namespace

std::optional<Settings> parse_settings(int argc, char** argv, const Names& backends) {
  Settings settings{.backend = backends.front(), .kokkos_arguments = {argv[0]}};
  Names arguments;
  for (const auto& argument : Names(argv + 1, argv + argc))
    (argument.starts_with("--kokkos-") ? settings.kokkos_arguments : arguments).push_back(argument);

  CLI::App app("Times verified probes on one Kokkos backend, and compares them with native code.",
               "assay-bench");
  add_options(app, settings, backends);
  try {
    app.parse(Names(arguments.rbegin(), arguments.rend()));  // CLI11 reads from the back
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw Error(concat(error.what(), "; see --help"));
  }

  if (app.count("--output") > 0 && settings.output.empty())
    throw Error("the name of the output file is empty");
  require_known_name(backends, settings.backend, "backend");
  for (const auto& probe : settings.probes) {
    if (probe != "control") require_known_name(get_probe_names(settings.sweeps), probe, "probe");
  }
  if (settings.probes.empty()) settings.probes = get_probe_names(settings.sweeps);
  if (settings.quick && settings.side == 0) settings.side = quick_side;
  return settings;
}

}  // namespace assay::bench
