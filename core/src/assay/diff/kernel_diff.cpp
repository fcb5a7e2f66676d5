#include <assay/diff/kernel_diff.hpp>

#include <algorithm>
#include <map>
#include <unordered_set>

#include <assay/diff/matching.hpp>
#include <assay/diff/placeholder_diff.hpp>
#include <assay/diff/replacements.hpp>
#include <assay/diff/spill_regression.hpp>
#include <assay/diff/target_loss.hpp>
#include <assay/model/target.hpp>
#include <assay/support/concat.hpp>

namespace assay::diff {

using model::Report;
using support::concat;

namespace {

bool has_final_metrics(const Kernel& kernel) {
  return kernel.is_final() && (kernel.registers || kernel.private_bytes || kernel.max_block_size);
}

std::string_view get_code_kind_name(const Kernel& kernel) {
  return get_value_names(
      CodeKind())[static_cast<std::size_t>(kernel.code.value_or(CodeKind::machine))];
}

void add_to_totals(const Kernel& before, const Kernel& after, Diff& diff) {
  const auto add_metric = [&](auto Kernel::* metric, std::int64_t Totals::* total) {
    if (!(before.*metric) || !(after.*metric)) return;
    diff.before.*total += std::min<std::int64_t>(*(before.*metric), UINT32_MAX);
    diff.after.*total += std::min<std::int64_t>(*(after.*metric), UINT32_MAX);
  };
  add_metric(&Kernel::spills, &Totals::spilling_kernels);
  add_metric(&Kernel::private_bytes, &Totals::private_bytes);
  add_metric(&Kernel::registers, &Totals::registers);
}

void mark_as_failure(Change& change, KernelSeverity severity, std::string_view reason) {
  change.add_text(reason);
  if (change.before != nullptr && change.after != nullptr) change.kind = Change::Kind::worse;
  change.consequence =
      std::max(change.fails ? change.consequence : 0, static_cast<double>(severity));
  change.fails = true;
}

/// Why a pair that has no regression is not known to be free of one. Empty if it is.
std::string describe_missing_metrics(const Kernel& kernel) {
  if (!kernel.is_final()) return concat("not compared: only ", get_code_kind_name(kernel), " code");
  if (!kernel.code) return {};  // a host kernel has no metrics
  if (!has_final_metrics(kernel)) return "not compared: no metrics";
  return kernel.private_bytes ? "" : "private bytes not compared: its stack has no bound";
}

/// Turns the matches of two builds into changes.
class KernelComparison {
 public:
  KernelComparison(const Report& before, const Report& after, const DiffOptions& options)
      : m_options(options),
        m_matches(match_kernels(before.kernels, after.kernels, options.ignore_target)) {
    KernelList reduced;  // old kernels of which fewer copies may be left
    for (const auto& match : m_matches) {
      if (match.certainty == Match::Certainty::alternative) break;
      m_has_pairs |= match.before != nullptr && match.after != nullptr;
      if (match.before == nullptr) continue;
      if (match.is_name_lost() ||
          match.before->copies.value_or(1) > match.after->copies.value_or(1))
        reduced.push_back(match.before);
    }
    m_target_losses =
        find_target_losses(reduced, before.kernels, after.kernels, options.ignore_target);
    m_replacements = find_spilling_replacements(m_matches, options.ignore_target);
    for (const auto& kernel : after.kernels) {
      if (kernel.is_placeholder()) m_placeholders.try_emplace(kernel.target, &kernel);
    }
  }

  void add_changes(Diff& diff) const {
    std::unordered_set<const Kernel*> failing;  // one finding for each new kernel
    for (const auto& match : m_matches) {
      const bool is_alternative = match.certainty == Match::Certainty::alternative;
      if (is_alternative && failing.contains(match.after)) continue;
      auto change = match.before == nullptr  ? describe_gained(*match.after)
                    : match.after == nullptr ? describe_lost(*match.before)
                                             : describe_pair(match, diff);
      if (change.fails) failing.insert(match.after);
      if (change.fails || (!is_alternative && !change.description.empty()))
        diff.changes.push_back(std::move(change));
    }
  }

 private:
  Change describe_gained(const Kernel& kernel) const {
    Change change{.kind = Change::Kind::gained,
                  .fails = m_options.strict && may_spill(kernel),
                  .consequence = kernel.spills == true ? 1.0 : 0.0,
                  .description = "new kernel",
                  .after = &kernel};
    if (may_spill(kernel)) change.add_text(kernel.spills ? "spills" : "spills unknown");
    if (const auto found = m_replacements.find(&kernel); found != m_replacements.end())
      mark_as_failure(change, KernelSeverity::spills, found->second);
    if (change.fails) change.add_regressed_metric("spills");
    return change;
  }

  Change describe_lost(const Kernel& kernel) const {
    Change change{
        .kind = Change::Kind::lost,
        .fails = m_options.strict || !m_has_pairs,  // the loss of all kernels is not a rename
        .consequence = kernel.spills == true ? 1.0 : 0.0,
        .before = &kernel};
    if (report_target_loss(change)) return change;
    change.description = "no such kernel now";
    report_possible_placeholder(change);
    return change;
  }

  Change describe_pair(const Match& match, Diff& diff) const {
    const auto& before = *match.before;
    const auto& after = *match.after;
    auto change = compare_kernels(before, after, m_options);
    if (match.certainty == Match::Certainty::alternative) {
      if (!change.fails) return change;
    } else {
      const bool is_compared = has_final_metrics(before) && has_final_metrics(after);
      ++(is_compared ? diff.kernels_compared : diff.kernels_without_metrics);
      if (is_compared) add_to_totals(before, after, diff);
      if (!change.fails) check_remaining_risks(match, change);
    }
    change.ambiguous = match.certainty != Match::Certainty::certain;
    if (change.description.empty() && !change.ambiguous && !match.has_changed_signature())
      return change;
    if (change.description.empty()) change.description = "same metrics";
    if (before.name != after.name) support::append(change.description, " (was ", before.name, ")");
    if (change.ambiguous) {
      change.description.insert(0, match.certainty == Match::Certainty::ambiguous
                                       ? "ambiguous match, the closest: "
                                       : "ambiguous match, not the closest: ");
    }
    return change;
  }

  /// For a pair whose metrics show no regression.
  void check_remaining_risks(const Match& match, Change& change) const {
    if (report_target_loss(change)) return;
    if (match.has_changed_signature()) {
      report_possible_placeholder(change);
      if (m_options.strict) mark_as_failure(change, KernelSeverity::launch, "signature changed");
    }
    if (change.fails) return;
    if (const auto reason = describe_missing_metrics(*match.after); !reason.empty()) {
      change.add_text(reason);
      change.kind = Change::Kind::unknown;
    }
  }

  bool report_target_loss(Change& change) const {
    const auto found = m_target_losses.find(change.before);
    if (found == m_target_losses.end()) return false;
    const auto& remaining = *found->second;
    mark_as_failure(change, KernelSeverity::code,
                    concat(change.after != nullptr ? "a copy is " : "", "no longer built for ",
                           change.before->target, ", but still as ", get_code_kind_name(remaining),
                           " code for ", remaining.target));
    return true;
  }

  void report_possible_placeholder(Change& change) const {
    for (const auto& [target, row] : m_placeholders) {
      if (!m_options.ignore_target && change.before->is_final() &&
          !model::may_run_on_target(model::get_base_target(change.before->target), target)) {
        continue;
      }
      return mark_as_failure(change, KernelSeverity::code,
                             concat("may now be in ", row->file.empty() ? row->name : row->file));
    }
  }

  const DiffOptions& m_options;
  std::vector<Match> m_matches;
  bool m_has_pairs = false;
  std::unordered_map<const Kernel*, const Kernel*> m_target_losses;
  std::unordered_map<const Kernel*, std::string> m_replacements;
  std::map<std::string_view, const Kernel*> m_placeholders;  ///< of the new side, by target
};

}  // namespace

void add_kernel_changes(const Report& before, const Report& after, const DiffOptions& options,
                        Diff& diff) {
  KernelComparison(before, after, options).add_changes(diff);
  add_placeholder_changes(before.kernels, after.kernels, diff);
}

}  // namespace assay::diff
