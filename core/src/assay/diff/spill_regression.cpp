#include <assay/diff/spill_regression.hpp>

#include <algorithm>
#include <array>

#include <assay/support/concat.hpp>

namespace assay::diff {
namespace {

struct SpillMetric {
  Count Kernel::* member;
  std::string_view label;
  std::int64_t min_growth;  ///< what spilling eight more 32-bit registers adds
};

constexpr std::array<SpillMetric, 3> vendor_spill_metrics{{
    {&Kernel::spill_instructions, "spill instructions", 16},
    {&Kernel::spilled_registers, "spilled registers", 8},
    {&Kernel::spill_bytes, "spill bytes", 32},
}};

/// Growth is large from half of the old value on, but from no less than `min_growth` and no more
/// than 16 times that.
bool is_large_growth(Count before, Count after, std::int64_t min_growth) {
  return before && after &&
         *after - *before >= std::clamp(*before / 2, min_growth, 16 * min_growth);
}

std::optional<std::string> find_spill_growth(const Kernel& before, const Kernel& after) {
  for (const auto& [member, label, min_growth] : vendor_spill_metrics) {
    const auto from = before.*member;
    const auto to = after.*member;
    if (is_large_growth(from, to, min_growth))
      return support::concat("spills much more (", label, " ", *from, " -> ", *to, ")");
    // With no more spills in the kernel itself, new private memory is a local array.
    if (from && to > 0 && to <= from) return std::nullopt;
  }
  // The vendors' counts leave out callees, whose spills show only in private bytes.
  if (is_large_growth(before.private_bytes, after.private_bytes, 32)) return "spills much more";
  return std::nullopt;
}

}  // namespace

bool may_spill(const Kernel& kernel) {
  if (kernel.spills == true || !kernel.is_final()) return true;
  return !kernel.spills && (kernel.private_bytes ? *kernel.private_bytes > 0 : !!kernel.code);
}

std::optional<std::string> find_spill_regression(const Kernel& before, const Kernel& after) {
  if (!may_spill(after)) return std::nullopt;
  if (before.spills == true) return find_spill_growth(before, after);
  if (before.spills == false && after.spills == true) return "now spills";
  const bool may_have_begun =
      before.private_bytes && after.private_bytes
          ? *after.private_bytes > *before.private_bytes || (before.spills && !after.spills)
          : after.spills == true || (before.is_final() && (before.spills || before.private_bytes));
  if (may_have_begun) return "may have begun to spill";
  return std::nullopt;
}

}  // namespace assay::diff
