#include "traces.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <assay/binary/scan.hpp>
#include <assay/model/target.hpp>

namespace assay::cli {
namespace {

/// HIP does not report the target, so the metrics must identify it.
bool may_be_same_kernel(const Kernel& compiled, const Kernel& launched) {
  return compiled.is_final() && compiled.symbol == launched.symbol &&
         compiled.registers == launched.registers &&
         compiled.private_bytes == launched.private_bytes;
}

void read_spills_from_file(const std::string& file, const std::vector<Kernel*>& launched_kernels,
                           int threads) {
  const auto matches_target_filter = [&](std::string_view target) {
    return std::ranges::any_of(launched_kernels, [&](const Kernel* kernel) {
      return kernel->target.empty() || kernel->target == model::get_base_target(target);
    });
  };
  const auto compiled =
      binary::scan({{file}}, {.threads = threads, .matches_target_filter = matches_target_filter})
          .kernels;
  for (auto* const kernel : launched_kernels) {
    std::set<std::optional<bool>> spill_values;
    for (const auto& candidate : compiled) {
      if (may_be_same_kernel(candidate, *kernel)) spill_values.insert(candidate.spills);
    }
    if (spill_values.size() == 1) kernel->spills = *spill_values.begin();
  }
}

}  // namespace

std::vector<std::string> list_json_files(const std::filesystem::path& directory) {
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::directory_iterator(directory)) {
    if (entry.path().extension() == ".json") paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  return paths;
}

void resolve_unknown_spills(std::vector<model::LaunchStatistics>& launches, int threads) {
  std::map<std::string, std::vector<Kernel*>> by_file;
  for (auto& row : launches) {
    if (!row.kernel.spills && row.kernel.registers) by_file[row.kernel.file].push_back(&row.kernel);
  }
  for (const auto& [file, kernels] : by_file) {
    std::error_code ignored;
    if (std::filesystem::is_regular_file(file, ignored))
      read_spills_from_file(file, kernels, threads);
  }
}

}  // namespace assay::cli
