#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <assay/model/report.hpp>

/// Functions for the subcommands that read traces.
namespace assay::cli {

/// Returns the sorted paths of the JSON files in `directory`.
std::vector<std::string> list_json_files(const std::filesystem::path& directory);

/// Sets each unknown `kernel.spills`, which no runtime reports, by scanning `kernel.file`. It stays
/// unknown if that file is missing or the kernel's metrics have changed.
void resolve_unknown_spills(std::vector<model::LaunchStatistics>& launches, int threads);

}  // namespace assay::cli
