#pragma once

#include <gmock/gmock.h>

#include <assay/model/report.hpp>
#include <assay/serialization/report_json.hpp>

#include "shell_run.hpp"

namespace assay {

using namespace model;
using namespace serialization;

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// Runs the `assay` executable on reports that the test generates.
struct ReportRun : ShellRun {
  /// A run on `host` in which `cuda.a` passes, and `cuda.b` has `status`.
  static Report make_suite_report(const std::string& host = "n1", Status status = Status::pass) {
    return {.environment = {{"host.name", host}, {"device.driver", "580"}},
            .cases = {{.id = "cuda.a", .status = Status::pass, .backend = "cuda"},
                      {.id = "cuda.b", .status = status, .backend = "cuda", .rerun = "./suite b"}},
            .kernels =
                {{.symbol = "s", .name = "k", .target = "sm_90", .registers = 8, .spills = false}},
            .limits = {{"cuda", "warp_size", 32, 32, 32}},
            .atomics = {{"cuda", "int", "add", Status::pass}},
            .requests = {{.cases = {"cuda.a", "cuda.b"}}}};
  }

  void store(const std::string& name, const Report& report) const {
    std::filesystem::create_directories(std::filesystem::path(directory / name).parent_path());
    write(name.c_str(), to_json(report));
  }

  int get_exit_status(const Report& report, const std::string& options = "") {
    store("r.json", report);
    return run("assay report r.json " + options);
  }
};

}  // namespace assay
