#pragma once

#include <gmock/gmock.h>

#include <assay/budget/check/baseline_check.hpp>
#include <assay/budget/check/baseline_update.hpp>
#include <assay/diff/diff.hpp>
#include <assay/diff/occupancy.hpp>
#include <assay/support/concat.hpp>

namespace assay::gates {

using namespace budget;
using namespace diff;
using namespace model;
using namespace support;

using Build = std::vector<Kernel>;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

inline Kernel make_kernel(const std::string& name, std::int64_t code_bytes = 100,
                          const std::string& target = "sm_90") {
  Kernel kernel{.symbol = name,
                .name = name,
                .target = target,
                .registers = 32,
                .private_bytes = 0,
                .static_shared_bytes = 0,
                .spills = false,
                .code = CodeKind::machine,
                .code_bytes = code_bytes,
                .warp_size = target.starts_with("gfx") ? 64 : 32};
  set_occupancy(kernel);
  return kernel;
}

inline Kernel make_lambda(int number, std::int64_t code_bytes) {
  return make_kernel(concat("parallel_for step::lambda#", number, " [Range]"), code_bytes);
}

inline Kernel make_ptx(const std::string& name, const std::string& target = "compute_90") {
  return {.symbol = name, .name = name, .target = target, .code = CodeKind::ptx};
}

inline Kernel make_placeholder(const std::string& file, const std::string& target = "unknown",
                               CodeKind code = CodeKind::unread) {
  return {.name = concat("(", file, ": LTO object)"), .target = target, .file = file, .code = code};
}

inline Kernel add_spills(Kernel kernel, std::int64_t private_bytes = 8) {
  kernel.spills = true;
  kernel.private_bytes = private_bytes;
  return kernel;
}

inline Kernel set_resources(Kernel kernel, std::int64_t registers, std::int64_t shared_bytes = 0) {
  kernel.registers = registers;
  kernel.static_shared_bytes = shared_bytes;
  set_occupancy(kernel);
  return kernel;
}

/// `verdict: description` for each failing change.
inline std::vector<std::string> find_diff_failures(const Build& before, const Build& after,
                                                   const DiffOptions& options = {}) {
  const Report old_report{.kernels = before};
  const Report new_report{.kernels = after};
  std::vector<std::string> failures;
  for (const auto& change : compare_reports(old_report, new_report, options).changes) {
    if (!change.fails) continue;
    failures.push_back(concat(Change::kind_names.at(static_cast<std::size_t>(change.kind)), ": ",
                              change.description));
  }
  return failures;
}

/// `name: message` for each violation.
inline std::vector<std::string> find_violations(const std::string& toml, const Build& build) {
  auto budget = parse_budget(toml, "b.toml");
  std::vector<std::string> messages;
  for (const auto& violation : check_build(budget, build).violations)
    messages.push_back(concat(violation.name, ": ", violation.message));
  return messages;
}

inline std::string make_baseline(const Build& build) {
  return update_budget_baseline("", "b.toml", build);
}

}  // namespace assay::gates
