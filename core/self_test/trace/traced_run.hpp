#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <sstream>

#include <assay/model/report.hpp>
#include <assay/results/launches.hpp>
#include <assay/serialization/report_json.hpp>

#include "../support/shell_run.hpp"

namespace assay {

using namespace model;
using namespace results;
using namespace serialization;

using testing::HasSubstr;
using testing::Not;

/// The problems of the merge of `parts`, one on each line.
inline std::string format_problems(std::vector<Report> parts) {
  Report merged_report;
  for (auto& part : parts) merge_traces(merged_report, part);
  std::string text;
  for (const auto& problem : find_trace_problems(merged_report)) text += problem + "\n";
  return text;
}

/// Runs `assay trace`, and reads its report.
struct TracedRun : ShellRun {
  Report report;

  int trace(const std::string& arguments, const std::string& before = "") {
    const int status = run(before + " assay trace -o t.json " + arguments);
    report = read_report(directory / "t.json");
    return status;
  }

  const LaunchStatistics& get_row(std::string_view title, std::string_view region = "") const {
    const auto found = std::ranges::find_if(report.launches, [&](const LaunchStatistics& launches) {
      return launches.title() == title && launches.region == region;
    });
    if (found == report.launches.end()) throw std::runtime_error("no such row: " + err);
    return *found;
  }

  /// The problems of the merge of the files that the shell patterns in `patterns` match.
  std::string get_problems(const std::string& patterns) {
    EXPECT_EQ(run("ls " + patterns), 0) << err;
    std::vector<Report> parts;
    std::istringstream names(out);
    for (std::string name; std::getline(names, name);)
      parts.push_back(read_report(directory / name));
    return format_problems(std::move(parts));
  }

  /// Makes a built program a command of that name in the directory.
  void link_program(const char* name, const char* program) const {
    std::filesystem::create_symlink(program, directory / name);
  }
};

#ifdef ASSAY_TRACE_FIXTURE
/// Provides the Kokkos fixture program as `./app`.
struct KokkosRun : TracedRun {
  KokkosRun() {
    link_program("app", ASSAY_TRACE_FIXTURE);
    setenv("OMP_NUM_THREADS", "2", 1);
    setenv("OMP_PROC_BIND", "false", 1);
    setenv("OMP_WAIT_POLICY", "passive", 1);
  }
};
#endif

}  // namespace assay
