// ASSAY_FUZZ_TARGET selects the reader. Its seeds are first written to the directory
// ASSAY_FUZZ_CORPUS.

#include <cstdint>

#include <assay/support/concat.hpp>
#include <assay/support/environment.hpp>
#include <assay/support/error.hpp>
#include <assay/support/file.hpp>

#include "targets.hpp"

namespace {
bool (*selected_target)(const std::string&) = nullptr;
}

extern "C" int LLVMFuzzerInitialize(int*, char***) {
  const auto name = assay::support::get_environment_variable("ASSAY_FUZZ_TARGET");
  const auto corpus = assay::support::get_environment_variable("ASSAY_FUZZ_CORPUS");
  for (const auto& target : assay::fuzz::make_targets()) {
    if (target.name != name) continue;
    selected_target = target.run;
    for (std::size_t i = 0; !corpus.empty() && i < target.seeds.size(); ++i) {
      assay::support::replace_file(assay::support::concat(corpus, "/seed-", i), target.seeds[i]);
    }
    return 0;
  }
  throw assay::Error("set ASSAY_FUZZ_TARGET to binary, symbol, report or budget");
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  selected_target(std::string(reinterpret_cast<const char*>(data), size));
  return 0;
}
