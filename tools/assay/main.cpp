#include <algorithm>
#include <cstdio>

#include <assay/support/build_settings.hpp>
#include <assay/support/exit_status.hpp>
#include <assay/support/text.hpp>
#include "command.hpp"
#include "scripts.hpp"

namespace assay::cli {
namespace {

int parse_and_run(int argc, char** argv) {
  for (const auto& script : scripts) {
    if (argc > 1 && script.name == argv[1]) run_script(argv + 1);
  }
  CLI::App parser("Tests Kokkos backends, and reports the resources and launches of GPU kernels.",
                  "assay");
  parser.set_version_flag("--version", "assay " ASSAY_VERSION);
  parser.footer(
      "Examples:\n"
      "  Kokkos_ROOT=/opt/kokkos assay validate\n"
      "  assay scan build/app --spilling\n"
      "  assay diff old/app new/app\n"
      "  assay trace -o run.json -- ./app\n\n"
      "Each subcommand has its own --help.\n"
      "Exit status: 0 success, 1 check failed, 2 usage error or unreadable input.");
  parser.require_subcommand(0, 1);
  for (const auto& [name, summary] : scripts)
    parser.add_subcommand(std::string(name), std::string(summary));
  std::ranges::sort(get_commands(), {}, [](const auto& command) { return command->name; });
  for (const auto& command : get_commands()) {
    auto* const subparser = parser.add_subcommand(command->name, command->summary);
    subparser->footer(std::string("Examples:\n").append(command->examples));
    command->add_options(*subparser);
    // Each occurrence of a list option takes one value. All positionals are required.
    for (auto* option : subparser->get_options()) {
      if (option->nonpositional()) {
        option->allow_extra_args(false);
      } else {
        option->required()->type_name("");
      }
    }
  }
  const auto runs_program = [&](const auto& command) {
    return argc > 1 && command->name == argv[1] && command->program_arguments != nullptr;
  };
  const auto separator_index = std::find(argv, argv + argc, std::string_view("--")) - argv;
  // The parser receives the arguments up to the name of the program.
  const int parsed_count = std::ranges::any_of(get_commands(), runs_program)
                               ? std::min<int>(separator_index + 2, argc)
                               : argc;
  try {
    parser.parse(parsed_count, argv);
  } catch (const CLI::Success& request) {
    return parser.exit(request);
  } catch (const CLI::ParseError& error) {
    throw Error(std::string(error.what()).append("; see --help"));
  }
  for (const auto& command : get_commands()) {
    if (!parser.got_subcommand(command->name)) continue;
    for (int i = parsed_count; i < argc; ++i) command->program_arguments->emplace_back(argv[i]);
    return command->run();
  }
  std::fputs(parser.help().c_str(), stderr);
  return support::exit_usage_error;
}

}  // namespace

std::vector<std::unique_ptr<Command>>& get_commands() {
  // Never destroyed: freeing a large report at exit would take a tenth of the run.
  static auto* const all = new std::vector<std::unique_ptr<Command>>;
  return *all;
}

void print_message(std::string_view message) {
  std::fprintf(stderr, "assay: %s\n", support::escape_control_characters(message).c_str());
}

}  // namespace assay::cli

int main(int argc, char** argv) {
  try {
    return assay::cli::parse_and_run(argc, argv);
  } catch (const std::exception& error) {
    assay::cli::print_message(error.what());
    return assay::support::exit_usage_error;
  }
}
