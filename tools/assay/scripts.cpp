#include "scripts.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include <assay/support/build_settings.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/error.hpp>

namespace assay::cli {

void run_script(char** arguments) {
  const auto self = std::filesystem::canonical("/proc/self/exe");
  const auto script = std::filesystem::weakly_canonical(
      self.parent_path() / ".." / ASSAY_DATA_DIRECTORY / "assay/ci" / arguments[0]);
  setenv("ASSAY_COMMAND", self.c_str(), /*overwrite=*/1);
  execv(script.c_str(), arguments);
  throw Error(support::concat(
      arguments[0], " needs a whole installed Assay, not the command alone: ", script.string(),
      ": ", std::strerror(errno)));
}

}  // namespace assay::cli
