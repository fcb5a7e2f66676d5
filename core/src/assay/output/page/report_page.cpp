#include <assay/output/page/report_page.hpp>

#include <assay/output/page/page_data.hpp>
#include <assay/output/page/page_template.hpp>

namespace assay::output {

void write_report_page(const ReportDocument& document, int threads, const support::Sink& sink) {
  const auto& verdict = document.verdict;
  auto remainder = page_template;
  const auto write_up_to = [&](std::string_view placeholder) {
    const auto offset = remainder.find(placeholder);
    sink(remainder.substr(0, offset));
    remainder.remove_prefix(offset + placeholder.size());
  };
  write_up_to("{{verdict}}");
  sink(format_verdict(verdict));
  write_up_to("{{tone}}");
  sink(get_css_class(verdict.passes() ? Tone::good : Tone::bad));
  write_up_to("{{verdict}}");
  sink(format_verdict(verdict));
  write_up_to("{{data}}");
  write_page_data(document, threads, sink);
  sink(remainder);
}

}  // namespace assay::output
