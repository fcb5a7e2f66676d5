#include <algorithm>

#include <assay/output/writers/report_writer.hpp>
#include <assay/support/text.hpp>

namespace assay::output {

void write_text_report(const ReportDocument& document, const WriterOptions& options,
                       const support::Sink& sink) {
  constexpr int screen_line_count = 40;
  const auto& verdict = document.verdict;
  const auto tone = !options.in_colour ? Tone::plain : verdict.passes() ? Tone::good : Tone::bad;
  const auto headline = apply_colour(format_verdict(verdict), tone) + "\n";
  auto text = headline;
  const auto add_paragraph = [&](const std::string& paragraph) {
    support::append(text, text.ends_with("\n\n") ? "" : "\n", paragraph);
  };
  if (const auto platform = format_platform(verdict.report); !platform.empty())
    support::append(text, support::escape_control_characters(platform), "\n");
  for (auto& section : make_report_sections(document))
    add_paragraph(format_section(std::move(section), options.in_colour));
  if (std::ranges::count(text, '\n') > screen_line_count) add_paragraph(headline);
  sink(text);
}

}  // namespace assay::output
