#include <assay/runner/settings.hpp>

#include <algorithm>
#include <charconv>
#include <filesystem>

#include <assay/runner/program.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/environment.hpp>
#include <assay/support/error.hpp>
#include <assay/support/file.hpp>
#include <assay/support/text.hpp>

namespace assay::runner {

using support::get_environment_variable;
using support::quote_shell_argument;

namespace {

std::string read_choice_variable(const char* name, std::initializer_list<std::string> choices) {
  auto value = get_environment_variable(name);
  if (value.empty() || std::find(choices.begin(), choices.end(), value) != choices.end())
    return value;
  throw Error(
      support::concat(name, " is \"", value, "\"; expected ", support::join(choices, " or ")));
}

int read_timeout_seconds(bool full_tier) {
  constexpr int max_seconds = 86400;
  const auto text = get_environment_variable("ASSAY_TIMEOUT");
  if (text.empty()) return full_tier ? 300 : 60;
  int seconds = 0;
  const auto* const end = text.data() + text.size();
  if (std::from_chars(text.data(), end, seconds).ptr != end || seconds < 1 ||
      seconds > max_seconds) {
    throw Error(support::concat("ASSAY_TIMEOUT is \"", text, "\"; expected an integer from 1 to ",
                                max_seconds, " (seconds)"));
  }
  return seconds;
}

std::vector<std::string> read_list_variable(const char* name, const char* separator = ";") {
  const auto value = get_environment_variable(name);
  const auto items = support::split_list(value, separator);
  return {items.begin(), items.end()};
}

std::vector<results::KnownFault> read_known_faults() {
  constexpr std::size_t max_file_bytes = 16 << 20;
  std::vector<results::KnownFault> faults;
  const auto add = [&](std::string_view toml, const std::string& file) {
    for (auto& fault : results::parse_known_faults(toml, file)) faults.push_back(std::move(fault));
  };
  for (const auto& [name, text] : program().known_fault_files) add(text, std::string(name));
  for (const auto& path : read_list_variable("ASSAY_KNOWN_FAULTS", ":"))
    add(support::read_file(path, max_file_bytes), path);
  return faults;
}

}  // namespace

const Settings& get_settings() {
  static const Settings instance = [] {
    const bool full_tier = read_choice_variable("ASSAY_TIER", {"default", "full"}) == "full";
    return Settings{
        .step = read_choice_variable("ASSAY_STEP", {"list", "start", "finish", "bisect"}),
        .results_directory = get_environment_variable("ASSAY_RESULTS"),
        .point_filter = get_environment_variable("ASSAY_POINT"),
        .node = get_environment_variable("ASSAY_NODE"),
        .full_tier = full_tier,
        .strict = read_choice_variable("ASSAY_STRICT", {"0", "1"}) == "1",
        .run_hangs = read_choice_variable("ASSAY_HANGS", {"0", "1"}) == "1",
        .timeout_seconds = read_timeout_seconds(full_tier),
        .known_faults = read_known_faults(),
        .run_id = get_environment_variable("ASSAY_RUN_ID"),
        .run_token = get_environment_variable("ASSAY_RUN_TOKEN"),
        .backends = read_list_variable("ASSAY_SELECTED_BACKENDS"),
        .case_name = get_environment_variable("ASSAY_SELECTED_CASE"),
        .skipped_labels = read_list_variable("ASSAY_SKIPPED_LABELS"),
        .requested_cases_path = get_environment_variable("ASSAY_REQUESTED_CASES")};
  }();
  return instance;
}

std::string format_rerun_command(const std::vector<std::string>& arguments,
                                 const std::string& case_id) {
  std::string command;
  for (const char* name :
       {"ASSAY_TIER", "ASSAY_STRICT", "ASSAY_HANGS", "ASSAY_TIMEOUT", "ASSAY_POINT",
        "ASSAY_KNOWN_FAULTS", "KOKKOS_DEVICE_ID", "KOKKOS_NUM_THREADS", "OMP_NUM_THREADS"}) {
    const auto value = get_environment_variable(name);
    if (!value.empty()) command += std::string(name) + "=" + quote_shell_argument(value) + " ";
  }
  command += quote_shell_argument(std::filesystem::read_symlink("/proc/self/exe").string());
  for (std::size_t i = 1; i < arguments.size(); ++i)
    command += " " + quote_shell_argument(arguments[i]);
  return command + " " + quote_shell_argument("--gtest_filter=" + case_id);
}

}  // namespace assay::runner
