#pragma once

#include <gmock/gmock.h>

#include <ostream>
#include <utility>

#include <assay/budget/budget.hpp>
#include <assay/support/text.hpp>

namespace assay {
namespace detail {

/// An unknown metric or an uncovered kernel records a failure directly, because Not() would turn a
/// mismatch into a pass.
class BudgetMatcher {
 public:
  using is_gtest_matcher = void;

  explicit BudgetMatcher(budget::Budget budget) : m_budget(std::move(budget)) {}

  template <class Actual>
  bool MatchAndExplain(const Actual& inspection, std::ostream* explanation) const {
    return check_kernels(inspection.kernels, explanation);
  }
  bool MatchAndExplain(const Kernel& kernel, std::ostream* explanation) const {
    return check_kernels({kernel}, explanation);
  }

  void DescribeTo(std::ostream* out) const { *out << "is within its budget"; }
  void DescribeNegationTo(std::ostream* out) const { *out << "is over its budget"; }

 private:
  bool check_kernels(const std::vector<Kernel>& kernels, std::ostream* explanation) const {
    const auto result = budget::check_budget(m_budget, kernels);
    bool is_within_budget = !kernels.empty() && result.count_covered_kernels() == kernels.size();
    if (!is_within_budget)
      ADD_FAILURE() << "no entry of the budget covers "
                    << (kernels.empty() ? "an empty inspection"
                                        : support::escape_control_characters(kernels[0].name));
    for (const auto& violation : result.violations) {
      if (violation.kind == budget::Violation::Kind::unmatched)
        continue;  // an entry for another kernel
      is_within_budget = false;
      const auto text =
          support::escape_control_characters(violation.origin + ": " + violation.message);
      if (violation.kind == budget::Violation::Kind::unknown) ADD_FAILURE() << text;
      if (explanation != nullptr) *explanation << "\n  " << text;
    }
    return is_within_budget;
  }

  budget::Budget m_budget;
};

}  // namespace detail

/// Matches an Inspection or a Kernel that meets the entries which cover it, by the rules of
/// `assay check`. Link Assay::budget.
inline detail::BudgetMatcher WithinBudget(budget::Budget budget) {
  return detail::BudgetMatcher(std::move(budget));
}
inline detail::BudgetMatcher WithinBudget(const std::filesystem::path& file) {
  return WithinBudget(budget::read_budget(file));
}

}  // namespace assay
