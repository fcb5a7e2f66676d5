#pragma once

#include <sys/stat.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include <assay/support/concat.hpp>
#include <assay/support/error.hpp>

namespace assay::cli {

/// Collects the files that `assay report` merges. A file that is reached twice, as a killed trace
/// is through its directory of parts, is listed once.
class ReportFileList {
 public:
  std::vector<std::string> files;

  void add_file(const std::filesystem::path& path) {
    if (mark_visited(path)) files.push_back(path);
  }

  /// Adds the reports in and below `directory`, and whatever there should be a report and is
  /// unreadable. Returns their number, which counts those that were already listed.
  std::size_t add_directory(const std::filesystem::path& directory) {
    namespace fs = std::filesystem;
    if (!mark_visited(directory)) return 1;
    std::error_code error;
    const std::set<fs::path> entries(fs::directory_iterator(directory, error), {});
    if (error) throw Error(support::concat(directory.string(), ": cannot read: ", error.message()));
    // In the results directory of a run, `cases` repeats report.json, and the other files are not
    // reports.
    const bool is_run = entries.contains(directory / ".assay-lock") ||
                        (entries.contains(directory / "report.json") &&
                         fs::is_directory(directory / "cases", error));
    std::size_t count = 0;
    if (is_run) {
      add_file(directory / "report.json");
      ++count;
    }
    for (const auto& entry : entries) {
      const auto name = entry.filename();
      if (is_run && (name == "cases" || name == "ctest" || name == "gpus.json")) continue;
      if (fs::is_directory(entry, error)) {
        count += add_directory(entry);
      } else if (has_report_name(name) || !fs::exists(entry, error)) {  // or a dangling link
        add_file(entry);
        ++count;
      }
    }
    return count;
  }

 private:
  /// A compressed report counts, so that it is named as unreadable and not ignored.
  static bool has_report_name(std::string name) {
    std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
    const auto suffixes = {".json", ".json.gz", ".json.bz2", ".json.xz", ".json.zst"};
    return !name.starts_with("._") &&  // macOS metadata
           std::ranges::any_of(suffixes,
                               [&](const char* suffix) { return name.ends_with(suffix); });
  }

  /// Returns false if the file or directory was already visited.
  bool mark_visited(const std::filesystem::path& path) {
    struct stat status{};
    return stat(path.c_str(), &status) != 0 ||
           m_visited.emplace(status.st_dev, status.st_ino).second;
  }

  std::set<std::pair<dev_t, ino_t>> m_visited;
};

}  // namespace assay::cli
