#include <assay/diff/replacements.hpp>

#include <map>
#include <unordered_set>

#include <assay/diff/dispatch_matching.hpp>
#include <assay/diff/spill_regression.hpp>
#include <assay/support/concat.hpp>

namespace assay::diff {
namespace {

/// Removes the pairs that may spill and have equal metrics, which were only renamed.
void remove_renamed_kernels(KernelList& lost, KernelList& gained) {
  const auto metrics = find_common_metrics(lost, gained);
  std::multimap<Fingerprint, const Kernel*> candidates;
  for (const auto* kernel : lost) {
    if (may_spill(*kernel)) candidates.emplace(make_fingerprint(*kernel, metrics), kernel);
  }
  std::unordered_set<const Kernel*> renamed;
  std::erase_if(gained, [&](const Kernel* kernel) {
    const auto found = candidates.find(make_fingerprint(*kernel, metrics));
    if (found == candidates.end()) return false;
    renamed.insert(found->second);
    candidates.erase(found);
    return true;
  });
  std::erase_if(lost, [&](const Kernel* kernel) { return renamed.contains(kernel); });
}

}  // namespace

std::unordered_map<const Kernel*, std::string> find_spilling_replacements(
    const std::vector<Match>& matches, bool ignore_target) {
  std::map<std::string_view, Sides<const Kernel*>> groups;  // lost and gained, by architecture
  const auto add_kernel = [&](int side, const Kernel* kernel) {
    groups[ignore_target ? "" : get_architecture_key(kernel->target)][side].push_back(kernel);
  };
  for (const auto& match : matches) {
    if (match.certainty == Match::Certainty::alternative) continue;
    if (match.is_name_lost()) add_kernel(0, match.before);
    if (match.before == nullptr && may_spill(*match.after)) add_kernel(1, match.after);
  }
  // Code that is not final may run on the architecture of any lost kernel.
  KernelList all_lost;
  for (auto& [architecture, group] : groups) {
    remove_renamed_kernels(group[0], group[1]);
    KernelList representatives;
    for (const auto index : select_representatives(group[0]))
      representatives.push_back(group[0][index]);
    all_lost.insert(all_lost.end(), representatives.begin(), representatives.end());
    group[0] = std::move(representatives);
  }
  std::unordered_map<const Kernel*, std::string> replacements;
  for (const auto& [architecture, group] : groups) {
    for (const auto* gained : group[1]) {
      for (const auto* lost : gained->is_final() ? group[0] : all_lost) {
        auto regression = find_spill_regression(*lost, *gained);
        if (lost->is_final() && !gained->is_final())
          regression = "no longer has final machine code";
        if (!regression) continue;
        replacements[gained] = support::concat("and may replace ", lost->name, ": ", *regression);
        break;
      }
    }
  }
  return replacements;
}

}  // namespace assay::diff
