#pragma once

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <string>

#include <assay/model/report.hpp>
#include <assay/serialization/report_json.hpp>
#include <assay/support/file.hpp>
#include <assay/support/process.hpp>
#include <assay/support/text.hpp>

namespace assay {

using namespace model;
using namespace serialization;
using namespace support;

/// Runs commands as a user would, in a temporary directory.
class FixtureRun : public ::testing::Test {
 protected:
  const std::string backend = FIXTURE_BACKEND;
  const TemporaryDirectory temporary;
  /// Has a space in its name, to test quoting.
  const std::filesystem::path directory = temporary / "assay test";
  std::string output;

  void SetUp() override {
    std::filesystem::create_directory(directory);
    for (const char* variable :
         {"ASSAY_STRICT", "ASSAY_HANGS", "ASSAY_KNOWN_FAULTS", "ASSAY_POINT"})
      unsetenv(variable);
  }

  /// Writes the executable shell script `name`, and returns its path.
  std::string write_script(const std::string& name, const std::string& commands) {
    const auto path = directory / name;
    replace_file(path, "#!/bin/sh\n" + commands + "\n");
    std::filesystem::permissions(path, std::filesystem::perms::owner_all);
    return path;
  }

  /// Writes a script that runs `commands` and then the fixture program, and returns its path.
  std::string write_wrapper(const std::string& commands) {
    return write_script("wrapper",
                        commands + "\nexec " + quote_shell_argument(FIXTURE_PROGRAM) + " \"$@\"");
  }

  /// Returns the exit status of `command`, and stores its standard output and error in `output`.
  int run_shell(const std::string& command) {
    const int status = std::system(("cd " + quote_shell_argument(directory.string()) + " && (" +
                                    command + ") >output.txt 2>&1")
                                       .c_str());
    output = read_file(directory / "output.txt", 1 << 24);
    return WEXITSTATUS(status);
  }

  int run_case(const std::string& name, const std::string& environment = "") {
    return run_shell(environment + " ASSAY_RESULTS=report " +
                     quote_shell_argument(FIXTURE_PROGRAM) + " " +
                     quote_shell_argument("--gtest_filter=*." + name));
  }

  CaseResult read_case_result(const std::string& name) {
    return read_report(directory / "report/cases" / (backend + "." + name + ".json")).cases.at(0);
  }

  /// Writes a known-fault file with one entry, and returns the variable assignment that selects it.
  std::string write_known_fault(const std::string& name, const std::string& keys) {
    replace_file(directory / "site.toml", "[[fault]]\ncase = '" + name + "'\nbackend = '" +
                                              backend +
                                              "'\nkokkos = '4..'\nreason = 'it is known'\n" + keys);
    return "ASSAY_KNOWN_FAULTS=" + quote_shell_argument((directory / "site.toml").string());
  }

  int run_ctest(const std::string& arguments, const std::string& environment = "",
                const std::string& program = FIXTURE_PROGRAM) {
    replace_file(directory / "CTestTestfile.cmake",
                 "include([[" SOURCE_DIR
                 "/cmake/AssayDiscoverTests.cmake]])\nassay_discover_tests(fixture [[" +
                     program + "]] [[" + (directory / "report").string() +
                     "]] [[" CMAKE_PROGRAM "]])\n");
    return run_shell(environment + " " + quote_shell_argument(CTEST_PROGRAM) + " " + arguments);
  }

  Report read_run_report() { return read_report(directory / "report/report.json"); }
};

}  // namespace assay
