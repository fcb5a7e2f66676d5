#include <array>

#include <assay/output/views/views.hpp>
#include <assay/support/concat.hpp>

namespace assay::output {

using support::format_count;

Table make_budget_table(const budget::BudgetResult& result, std::size_t kernel_count) {
  using enum Column::Kind;
  const auto violation_count = result.violations.size();
  auto covered =
      support::concat(result.count_covered_kernels(), " of ", format_count(kernel_count, "kernel"));
  if (result.labels > 0)
    support::append(covered, " and ", result.labels_covered, " of ",
                    format_count(result.labels, "label"));
  auto notes = result.notes;
  notes.push_back(support::concat(
      violation_count == 0 ? "Within budget" : format_count(violation_count, "violation"),
      ". The budget covers ", covered, "."));
  return {.key = "violations",
          .columns = {{"verdict", status},
                      {"entry", text},
                      {"target", text},
                      {"name", text},
                      {"problem", text}},
          .rows = violation_count,
          .row = [&result](std::size_t row) -> std::vector<std::string> {
            constexpr std::array kinds{"exceeded", "unknown", "unmatched", "failed", "uncovered"};
            const auto& violation = result.violations[row];
            return {kinds.at(static_cast<std::size_t>(violation.kind)), violation.origin,
                    violation.target, format_name_with_variant(violation.name, violation.variant),
                    violation.message};
          },
          .notes = std::move(notes),
          .conclusion = violation_count == 0 ? Tone::good : Tone::bad};
}

}  // namespace assay::output
