#pragma once

#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdlib>

#include <assay/support/file.hpp>
#include <assay/support/process.hpp>
#include <assay/support/text.hpp>

namespace assay {

using namespace support;

/// A fixture that runs shell commands in a temporary directory, with the built `assay` on PATH.
struct ShellRun : testing::Test {
  TemporaryDirectory directory;
  std::string out;
  std::string err;

  void write(const char* name, const std::string& content) const {
    replace_file(directory / name, content);
  }
  std::string read(const char* name) const { return read_file(directory / name, 1 << 20); }

  /// Returns the exit status of `command`, and stores its output in `out` and `err`.
  int run(const std::string& command) {
    const auto script = "cd " + quote_shell_argument(directory.get_path()) + "; PATH=$(dirname " +
                        quote_shell_argument(ASSAY_PROGRAM) + "):$PATH; { " + command +
                        "; } >out 2>err";
    const int status = std::system(script.c_str());
    out = read("out");
    err = read("err");
    return WEXITSTATUS(status);
  }
};

}  // namespace assay
