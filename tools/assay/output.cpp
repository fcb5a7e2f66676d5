#include "output.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include <assay/support/concat.hpp>
#include <assay/support/environment.hpp>

namespace assay::cli {

void Output::add_options(CLI::App& parser) {
  std::vector<std::string> formats;
  for (const auto& info : output::get_output_formats()) {
    if (is_report_command || !info.is_report_only) formats.emplace_back(info.name);
  }
  parser
      .add_option("--format", format_name,
                  "Output format. Default: from the extension of -o, or else table")
      ->type_name("NAME")
      ->check(CLI::IsMember(formats));
  parser
      .add_option("-o,--output", path, "Output file, replaced atomically. Default: standard output")
      ->type_name("FILE");
}

const output::OutputFormatInfo& Output::get_format_info() const {
  return output::select_output_format(format_name, path, is_report_command);
}

bool Output::uses_colour() const {
  return is_standard_output() && get_format_info().format == output::OutputFormat::table &&
         isatty(STDOUT_FILENO) == 1 && support::get_environment_variable("NO_COLOR").empty() &&
         support::get_environment_variable("TERM") != "dumb";
}

void Output::protect_inputs(const std::vector<std::string>& inputs) const {
  if (is_standard_output() || !std::filesystem::exists(path)) return;
  for (const auto& input : inputs) {
    std::error_code ignored_error;
    if (std::filesystem::equivalent(input, path, ignored_error))
      throw Error(support::concat(path, ": is both an input and the output"));
  }
  support::reject_binary_output_path(path);
}

void Output::write(const std::function<void(const support::Sink&)>& produce) const {
  if (!is_standard_output()) return support::replace_file(path, produce);
  const auto check_write = [](bool succeeded) {
    if (!succeeded)
      throw Error(support::concat("cannot write to standard output: ", std::strerror(errno)));
  };
  produce([&](std::string_view part) {
    check_write(std::fwrite(part.data(), 1, part.size(), stdout) == part.size());
  });
  check_write(std::fflush(stdout) == 0);
}

void Output::write(output::Table table, int thread_count) const {
  table.in_colour = uses_colour();
  write([&](const support::Sink& sink) {
    output::write_table(table, get_format_info().format, thread_count, sink);
  });
}

bool is_same_file(const std::string& first, const std::string& second) {
  namespace fs = std::filesystem;
  std::error_code ignored_error;
  if (first.empty() || second.empty()) return false;
  if (fs::exists(first, ignored_error)) return fs::equivalent(first, second, ignored_error);
  return fs::weakly_canonical(fs::absolute(first), ignored_error) ==
         fs::weakly_canonical(fs::absolute(second), ignored_error);
}

}  // namespace assay::cli
