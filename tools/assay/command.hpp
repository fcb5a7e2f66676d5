#pragma once

#include <CLI/CLI.hpp>
#include <memory>
#include <string>
#include <vector>

#include <assay/support/error.hpp>

namespace assay::cli {

/// A subcommand. To add one, derive from this in a file of its own, define a Registration there,
/// and list the file in CMakeLists.txt.
struct Command {
  std::string name;
  std::string summary;
  std::string examples;
  /// If set, receives the arguments after `--` verbatim, because CLI11 would alter them.
  std::vector<std::string>* program_arguments = nullptr;

  Command() = default;
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;
  virtual ~Command() = default;

  /// Binds the options of the subcommand's `parser` to members of this object.
  virtual void add_options(CLI::App& parser) = 0;

  /// Returns the exit status. Throws Error for a usage error or unreadable input.
  virtual int run() = 0;
};

std::vector<std::unique_ptr<Command>>& get_commands();

template <class Derived>
struct Registration {
  Registration() { get_commands().push_back(std::make_unique<Derived>()); }
};

/// Prints one line to standard error.
void print_message(std::string_view message);

}  // namespace assay::cli
