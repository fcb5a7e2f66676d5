#include <assay/output/case_text.hpp>

#include <assay/support/concat.hpp>
#include <assay/support/text.hpp>

namespace assay::output {

using support::append;
using support::escape_control_characters;

std::string format_case(const model::CaseResult& result) {
  auto text = support::concat(escape_control_characters(result.id), ": ", to_string(result.status),
                              " (", result.points, " points ran)\n");
  for (const auto& finding : result.findings) {
    append(text, "  ", to_string(finding.status));
    if (!finding.point.empty()) append(text, " at ", escape_control_characters(finding.point));
    if (!finding.reason.empty()) append(text, " (", escape_control_characters(finding.reason), ")");
    text += '\n';
    for (const auto line : support::split_list(finding.message, "\n"))
      append(text, "    ", escape_control_characters(line), "\n");
  }
  if (result.status != model::Status::pass && result.status != model::Status::skip)
    append(text, "  rerun: ", escape_control_characters(result.rerun), "\n");
  return text;
}

}  // namespace assay::output
