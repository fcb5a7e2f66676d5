#include <assay/model/target.hpp>

#include "../support/samples.hpp"
#include "scan_assertions.hpp"

namespace assay {

using namespace model;

namespace {

using TargetPairs = std::vector<std::pair<const char*, const char*>>;

std::vector<std::string> find_fallback_targets(const char* pattern, const std::string& bytes) {
  std::vector<std::string> targets;
  for (const auto& row : find_fallback_kernels(pattern, scan_bytes(bytes).kernels))
    targets.push_back(row.target);
  return targets;
}

TEST(target, compatible_code_may_run_on_a_device) {
  for (const auto& [pattern, target] : TargetPairs{{"sm_90", "compute_90"},
                                                   {"sm_90", "compute_75"},
                                                   {"sm_90", "compute_90a"},
                                                   {"sm_90a", "sm_90"},
                                                   {"sm_9*", "compute_80"},
                                                   {"sm_86", "sm_80"},
                                                   {"sm_103", "sm_100f"},
                                                   {"sm_90", "lto_80"},
                                                   {"sm_90", "unknown"},
                                                   {"sm_90", "nvptx64"},
                                                   {"gfx9*", "amdgcn"},
                                                   {"gfx1030", "gfx10-3-generic"},
                                                   {"gfx90a:xnack+", "gfx90a"},
                                                   {"gfx942", "spirv64"},
                                                   {"pvc", "spir64"}})
    EXPECT_TRUE(may_run_on_target(pattern, target)) << target << " on " << pattern;
  for (const auto& [pattern, target] : TargetPairs{{"sm_90", "compute_100"},
                                                   {"sm_100", "compute_90a"},
                                                   {"sm_90", "sm_80"},
                                                   {"sm_80", "sm_86"},
                                                   {"sm_9*", "compute_100"},
                                                   {"sm_120", "compute_100f"},
                                                   {"gfx942", "compute_90"},
                                                   {"gfx942", "gfx90a"},
                                                   {"gfx942", "gfx9-generic"},
                                                   {"sm_90", "spir64"},
                                                   {"pvc", "amdgcn"}})
    EXPECT_FALSE(may_run_on_target(pattern, target)) << target << " on " << pattern;
}

TEST(target, fallback_is_the_code_that_the_driver_would_load) {
  using testing::ElementsAre;
  using testing::IsEmpty;
  const auto make_image = [](std::uint32_t architecture) {
    return samples::FatbinImage{samples::make_cubin(), samples::Compression::zstd, architecture};
  };
  const auto bytes =
      samples::make_fatbin({make_image(80),
                            make_image(86),
                            make_image(100),
                            {samples::make_ptx(), samples::Compression::none, 80, 1}});
  EXPECT_THAT(find_fallback_targets("sm_75", bytes), IsEmpty());
  EXPECT_THAT(find_fallback_targets("sm_86", bytes), IsEmpty());
  EXPECT_THAT(find_fallback_targets("sm_*", bytes), IsEmpty());
  EXPECT_THAT(find_fallback_targets("sm_89", bytes), ElementsAre("sm_86"));
  EXPECT_THAT(find_fallback_targets("sm_90", bytes), ElementsAre("compute_80"));
  EXPECT_THAT(find_fallback_targets("sm_90", samples::make_fatbin({make_image(80)})), IsEmpty());
  EXPECT_THAT(find_fallback_targets("sm_120", samples::make_ptx()), ElementsAre("compute_100"));
}

}  // namespace
}  // namespace assay
