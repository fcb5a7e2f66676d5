#include <assay/diff/placeholder_diff.hpp>

#include <algorithm>
#include <map>
#include <tuple>

#include <assay/diff/kernel_diff.hpp>
#include <assay/support/concat.hpp>
#include <assay/symbols/object_name.hpp>

namespace assay::diff {

void add_placeholder_changes(const std::vector<Kernel>& before, const std::vector<Kernel>& after,
                             Diff& diff) {
  struct OldInput {
    const Kernel* row = nullptr;
    std::int64_t unmatched_count = 0;
    bool is_matched = false;
  };
  const auto get_copy_count = [](const Kernel& row) {
    return std::clamp<std::int64_t>(row.copies.value_or(1), 1, INT32_MAX);
  };
  std::map<std::tuple<CodeKind, std::string_view, std::string_view>, OldInput> old_inputs;
  for (const auto& row : before) {
    if (!row.is_placeholder()) continue;
    auto& input = old_inputs[{*row.code, row.target, symbols::get_object_name(row.file)}];
    input.row = &row;
    input.unmatched_count += get_copy_count(row);
  }
  for (const auto& row : after) {
    if (!row.is_placeholder()) continue;
    ++diff.kernels_without_metrics;
    auto found = old_inputs.find({*row.code, row.target, symbols::get_object_name(row.file)});
    if (found == old_inputs.end())  // a stored baseline has no file names
      found = old_inputs.find({*row.code, row.target, ""});
    bool is_new = true;
    if (found != old_inputs.end()) {
      found->second.is_matched = true;
      found->second.unmatched_count -= get_copy_count(row);
      is_new = found->second.unmatched_count < 0;
    }
    diff.changes.push_back(
        {.kind = is_new ? Change::Kind::gained : Change::Kind::unknown,
         .fails = is_new,
         .consequence = static_cast<double>(KernelSeverity::code),
         .description = support::concat(is_new ? "new input whose kernels cannot be listed"
                                               : "not compared: its kernels cannot be listed",
                                        row.file.empty() ? "" : ": ", row.file),
         .before = is_new ? nullptr : found->second.row,
         .after = &row});
  }
  for (const auto& [key, input] : old_inputs) {
    if (input.is_matched) continue;
    diff.changes.push_back({.kind = Change::Kind::unknown,
                            .description = support::concat(
                                "not compared: the kernels of this old input cannot be listed",
                                input.row->file.empty() ? "" : ": ", input.row->file),
                            .before = input.row});
  }
}

}  // namespace assay::diff
