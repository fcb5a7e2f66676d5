#include <assay/diff/target_loss.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <unordered_set>

#include <assay/diff/matching.hpp>
#include <assay/model/target.hpp>
#include <assay/symbols/kernel_name.hpp>
#include <assay/symbols/type_name.hpp>

namespace assay::diff {

using symbols::get_name_stem;

namespace {

/// A target, and whether the code for it is final.
using CodeForm = std::pair<std::string_view, bool>;

struct FormCount {
  std::array<std::int64_t, 2> copies{};  ///< before and after
  const Kernel* new_row = nullptr;
};

using FormCounts = std::map<CodeForm, FormCount>;

/// From the most specific identity of a kernel to the least. The last two span several kernels.
using IdentityKeys = std::array<std::string, 4>;

IdentityKeys make_identity_keys(const Kernel& kernel) {
  return {kernel.symbol.empty() ? kernel.name : kernel.symbol, kernel.name,
          symbols::remove_lambda_numbers(kernel.name), get_name_stem(kernel.name)};
}

/// A new row of a form whose surplus of copies over `lost_form` has grown, or null.
const Kernel* find_remaining_form(const FormCounts& counts, const CodeForm& lost_form,
                                  bool spans_several_kernels) {
  const auto& lost = counts.at(lost_form).copies;
  if (lost[1] >= lost[0]) return nullptr;
  for (const auto& [form, count] : counts) {
    const auto surplus = count.copies[1] - lost[1];
    if (get_architecture_key(form.first) == get_architecture_key(lost_form.first)) {
      const bool gained_machine_code = form.second && !lost_form.second;
      const bool is_other_kernel = spans_several_kernels && form.second != lost_form.second &&
                                   count.copies[1] <= count.copies[0];
      if (gained_machine_code || is_other_kernel) continue;
    }
    if (surplus > 0 && surplus > count.copies[0] - lost[0]) return count.new_row;
  }
  return nullptr;
}

}  // namespace

std::unordered_map<const Kernel*, const Kernel*> find_target_losses(
    const KernelList& candidates, const std::vector<Kernel>& before,
    const std::vector<Kernel>& after, bool ignore_target) {
  if (candidates.empty()) return {};
  std::array<std::set<std::string_view>, 2> targets;
  std::set<CodeForm> all_forms;
  for (const int side : {0, 1}) {
    for (const auto& kernel : side == 0 ? before : after) {
      targets[side].insert(kernel.target);
      all_forms.emplace(kernel.target, kernel.is_final());
    }
  }
  if (all_forms.size() == 1) return {};
  const auto get_form = [&](const Kernel& kernel) {
    std::string_view target = kernel.target;
    if (!targets[0].contains(target) || !targets[1].contains(target))
      target = model::get_base_target(target);
    return CodeForm(ignore_target ? "" : target, kernel.is_final());
  };

  std::unordered_set<std::string> stems;
  for (const auto* kernel : candidates) stems.insert(get_name_stem(kernel->name));
  std::array<std::unordered_map<std::string, FormCounts>, std::tuple_size_v<IdentityKeys>> counts;
  for (const int side : {0, 1}) {
    const std::string* previous_name = nullptr;
    bool is_related = false;
    for (const auto& kernel : side == 0 ? before : after) {
      if (previous_name == nullptr || kernel.name != *previous_name)
        is_related = stems.contains(get_name_stem(kernel.name));
      previous_name = &kernel.name;
      if (!is_related || kernel.is_placeholder()) continue;
      const auto keys = make_identity_keys(kernel);
      for (std::size_t level = 0; level < keys.size(); ++level) {
        auto& count = counts[level][keys[level]][get_form(kernel)];
        count.copies[side] += std::clamp<std::int64_t>(kernel.copies.value_or(1), 1, INT32_MAX);
        if (side == 1) count.new_row = &kernel;
      }
    }
  }
  std::unordered_map<const Kernel*, const Kernel*> losses;
  for (const auto* kernel : candidates) {
    const auto keys = make_identity_keys(*kernel);
    for (std::size_t level = 0; level < keys.size(); ++level) {
      const auto* remaining =
          find_remaining_form(counts[level].at(keys[level]), get_form(*kernel), level >= 2);
      if (remaining != nullptr) losses.try_emplace(kernel, remaining);
    }
  }
  return losses;
}

}  // namespace assay::diff
