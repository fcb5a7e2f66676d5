#include <assay/output/junit.hpp>

#include <algorithm>
#include <map>

#include <assay/output/case_text.hpp>
#include <assay/results/case_status.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/text.hpp>

namespace assay::output {

using model::CaseResult;
using support::append;
using support::concat;

namespace {

// The text is valid UTF-8, because it has been read from a report.
std::string escape_xml(std::string_view text) {
  std::string escaped;
  for (const auto line : support::split_list(text, "\n")) {
    if (!escaped.empty()) escaped += "&#10;";
    for (const char c : support::escape_control_characters(line)) {
      const bool is_special = std::string_view("<>&\"").find(c) != std::string_view::npos;
      is_special ? append(escaped, "&#", int{c}, ";") : append(escaped, c);
    }
  }
  return escaped;
}

/// The element that marks a case as not passed, or an empty string.
std::string get_junit_element(const results::Assessment& verdict, const CaseResult& result) {
  if (result.status == model::Status::crash || result.status == model::Status::timeout)
    return "error";
  if (verdict.fails(result)) return "failure";
  return results::get_severity(result.status) == 0 ? "" : "skipped";
}

std::string format_headline(const CaseResult& result) {
  const auto first = std::ranges::find(result.findings, result.status, &model::Finding::status);
  if (first == result.findings.end()) return concat(to_string(result.status));
  return concat(to_string(result.status), ": ",
                first->reason.empty() ? first->message : first->reason);
}

class JunitSuite {
 public:
  void add_case(const CaseResult& result, const std::string& element, std::string_view headline,
                std::string_view details) {
    ++m_case_count;
    ++m_counts[element];
    append(m_cases, "    <testcase classname=\"", escape_xml(result.backend + "." + result.topic),
           "\" name=\"", escape_xml(result.id), "\" time=\"", std::to_string(result.seconds),
           "\">");
    if (!element.empty()) {
      append(m_cases, "<", element, " message=\"", escape_xml(headline), "\">", escape_xml(details),
             "</", element, ">");
    } else if (!result.findings.empty()) {
      append(m_cases, "<system-out>", escape_xml(details), "</system-out>");
    }
    m_cases += "</testcase>\n";
  }

  std::string format(std::string_view name) {
    return concat("  <testsuite name=\"", name, "\" tests=\"", m_case_count, "\" failures=\"",
                  m_counts["failure"], "\" errors=\"", m_counts["error"], "\" skipped=\"",
                  m_counts["skipped"], "\">\n", m_cases, "  </testsuite>\n");
  }

 private:
  std::string m_cases;
  int m_case_count = 0;
  std::map<std::string, int> m_counts;
};

}  // namespace

std::string format_junit(const ReportDocument& document) {
  const auto& overall = document.verdict;
  const auto leaves = overall.get_leaves();
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
  bool has_failing_case = false;
  for (const auto* verdict : leaves) {
    JunitSuite suite;
    for (auto result : verdict->report.cases) {
      has_failing_case |= verdict->fails(result);
      if (!result.node.empty())
        append(result.id, " on ", support::abbreviate_list(support::split_list(result.node), 3));
      suite.add_case(result, get_junit_element(*verdict, result), format_headline(result),
                     format_case(result));
    }
    if (verdict == leaves.back() && overall.reasons.size() > (has_failing_case ? 1U : 0U)) {
      suite.add_case({.id = "run.verdict", .backend = "run", .topic = "verdict"}, "failure",
                     format_verdict(overall), format_summary(document));
    }
    xml += suite.format(qualify_title("assay", *verdict));
  }
  return xml + "</testsuites>\n";
}

}  // namespace assay::output
