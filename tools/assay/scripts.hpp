#pragma once

#include <array>
#include <string_view>

namespace assay::cli {

/// A subcommand that is implemented by a script in ci/.
struct Script {
  std::string_view name;
  std::string_view summary;
};

inline constexpr std::array<Script, 3> scripts{
    {{"validate", "Build and run the conformance suite for a Kokkos"},
     {"fleet", "Run the suite on each node of a Slurm cluster, and merge the results"},
     {"bisect", "Build and test one case or budget, for git bisect run"}}};

/// Replaces this process with the script. `arguments` are its name and arguments, and end with
/// null.
[[noreturn]] void run_script(char** arguments);

}  // namespace assay::cli
