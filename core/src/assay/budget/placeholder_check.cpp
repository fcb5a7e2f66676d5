#include <algorithm>
#include <set>

#include <assay/budget/budget.hpp>
#include <assay/model/target.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/text.hpp>
#include <assay/symbols/object_name.hpp>

namespace assay::budget {
namespace {

/// Whether `pattern` was written for this row, and does not just happen to match its name: it
/// starts as the name does, or contains the row's kind or file name.
bool is_placeholder_pattern(std::string_view pattern, const Kernel& row) {
  if (!support::matches_pattern(pattern, row.name)) return false;
  const auto file_name = symbols::get_object_name(row.file);
  const auto kind = get_value_names(CodeKind())[static_cast<std::size_t>(*row.code)];
  return !pattern.starts_with('*') || pattern.find(kind) != pattern.npos ||
         (!file_name.empty() && pattern.find(file_name) != pattern.npos);
}

}  // namespace

void check_placeholders(const Budget& budget, const std::vector<Kernel>& kernels,
                        BudgetResult& result) {
  std::set<std::string_view> targets;
  std::set<std::pair<std::string_view, std::string_view>> exceptions;  // target and pattern
  for (const auto& entry : budget) {
    // A baseline also forbids spills in kernels for targets that it has no entry for.
    targets.insert(entry.is_baseline() ? "*" : std::string_view(entry.target));
    if (entry.by_label) continue;
    for (const auto& pattern : entry.except) exceptions.emplace(entry.target, pattern);
  }
  for (const auto& row : kernels) {
    if (!row.is_placeholder()) continue;
    const auto may_run_row = [&](auto target) {
      return model::may_run_on_target(target, row.target);
    };
    const auto excludes_row = [&](const auto& exception) {
      return may_run_row(exception.first) && is_placeholder_pattern(exception.second, row);
    };
    const auto& source = row.file.empty() ? row.name : row.file;
    if (std::ranges::any_of(targets, may_run_row) &&
        std::ranges::none_of(exceptions, excludes_row)) {
      result.violations.push_back(
          make_violation(Violation::Kind::unknown, row,
                         support::concat("the kernels of ", source,
                                         " cannot be listed, so none of them was checked")));
    } else {
      result.notes.push_back(
          support::concat("Not checked, as the budget excludes it: ", source, "."));
    }
  }
}

}  // namespace assay::budget
