#include <assay/diff/matching.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <unordered_map>

#include <assay/diff/dispatch_matching.hpp>
#include <assay/model/target.hpp>
#include <assay/support/sort.hpp>
#include <assay/symbols/kernel_name.hpp>
#include <assay/symbols/type_name.hpp>

namespace assay::diff {

using symbols::remove_lambda_numbers;

namespace {

const Kernel& get_first_kernel(const Kernel* kernel) { return *kernel; }
const Kernel& get_first_kernel(const Dispatch& dispatch) { return *dispatch.kernels.front(); }

/// Splits by exact target where both sides have that target, and else by architecture.
template <class Item, class Visitor>
void for_each_target(Sides<Item>& items, const Visitor& visit) {
  std::map<std::string_view, std::array<bool, 2>> presence;
  for (const int side : {0, 1}) {
    for (const auto& item : items[side]) presence[get_first_kernel(item).target][side] = true;
  }
  if (presence.size() == 1) return visit(items);
  std::map<std::pair<bool, std::string_view>, Sides<Item>> groups;
  for (const int side : {0, 1}) {
    for (auto& item : items[side]) {
      const std::string_view target = get_first_kernel(item).target;
      const bool is_common = presence[target] == std::array{true, true};
      groups[{!is_common, is_common ? target : get_architecture_key(target)}][side].push_back(
          std::move(item));
    }
  }
  for (auto& [key, group] : groups) visit(group);
}

/// Calls `visit` with each group of `items` that share a target and the key of their name.
template <class Item, class Visitor>
void for_each_group(Sides<Item> items, std::string (*get_key)(std::string_view), bool ignore_target,
                    const Visitor& visit) {
  std::vector<Sides<Item>> groups;
  std::unordered_map<std::string, std::size_t> indices;
  for (const int side : {0, 1}) {
    const std::string* previous_name = nullptr;  // the targets of a kernel are adjacent
    std::size_t index = 0;
    for (auto& item : items[side]) {
      const auto& name = get_first_kernel(item).name;
      if (previous_name == nullptr || name != *previous_name)
        index = indices.try_emplace(get_key(name), groups.size()).first->second;
      previous_name = &name;
      if (index == groups.size()) groups.emplace_back();
      groups[index][side].push_back(std::move(item));
    }
  }
  for (auto& group : groups) ignore_target ? visit(group) : for_each_target(group, visit);
}

std::string get_function_key(std::string_view name) {
  return remove_lambda_numbers(symbols::remove_signature(name));
}

/// Matches what `get_key` gives equal keys, and returns the dispatches that remain.
Sides<Dispatch> match_changed_signatures(Sides<Dispatch> dispatches,
                                         std::string (*get_key)(std::string_view),
                                         bool ignore_target, std::vector<Match>& matches) {
  if (dispatches[0].empty() || dispatches[1].empty()) return dispatches;
  Sides<Dispatch> unmatched;
  for_each_group(std::move(dispatches), get_key, ignore_target, [&](Sides<Dispatch>& group) {
    for (auto& side : group) {
      support::sort_by(side, [](const Dispatch& dispatch) {
        return std::tuple(remove_lambda_numbers(get_first_kernel(dispatch).name),
                          dispatch.lambda_numbers);
      });
      for (auto& dispatch : side) dispatch.key.clear();
    }
    match_dispatches(std::move(group), DispatchOrder::name, matches, unmatched);
  });
  return unmatched;
}

}  // namespace

bool Match::has_changed_signature() const {
  return before != nullptr && after != nullptr && before->name != after->name &&
         remove_lambda_numbers(before->name) != remove_lambda_numbers(after->name);
}

std::string_view get_architecture_key(std::string_view target) {
  const auto base = model::get_base_target(target);
  return base.starts_with("sm_") || base.starts_with("compute_") ? base.substr(base.find('_'))
                                                                 : base;
}

std::vector<Match> match_kernels(const std::vector<Kernel>& before,
                                 const std::vector<Kernel>& after, bool ignore_target) {
  Sides<const Kernel*> kernels;
  for (const int side : {0, 1}) {
    for (const auto& kernel : side == 0 ? before : after) {
      if (!kernel.is_placeholder()) kernels[side].push_back(&kernel);
    }
  }
  std::vector<Match> matches;
  Sides<Dispatch> unmatched;
  for_each_group(std::move(kernels), remove_lambda_numbers, ignore_target,
                 [&](const Sides<const Kernel*>& group) {
                   if (group[0].size() == 1 && group[1].size() == 1)
                     return matches.push_back({group[0][0], group[1][0]});
                   match_dispatches(
                       {group_into_dispatches(group[0]), group_into_dispatches(group[1])},
                       DispatchOrder::source, matches, unmatched);
                 });
  for (const auto get_key : {get_function_key, symbols::get_name_stem})
    unmatched = match_changed_signatures(std::move(unmatched), get_key, ignore_target, matches);
  for (const auto& dispatch : unmatched[0]) {
    for (const auto* kernel : dispatch.kernels) matches.push_back({kernel, nullptr});
  }
  for (const auto& dispatch : unmatched[1]) {
    for (const auto* kernel : dispatch.kernels) matches.push_back({nullptr, kernel});
  }
  support::sort_by(
      matches, [](const Match& match) { return match.certainty == Match::Certainty::alternative; });
  return matches;
}

}  // namespace assay::diff
