#include <assay/output/writers/output_formats.hpp>

#include <algorithm>

#include <assay/output/junit.hpp>
#include <assay/output/page/report_page.hpp>
#include <assay/support/error.hpp>

namespace assay::output {
namespace {

void write_html_report(const ReportDocument& document, const WriterOptions& options,
                       const support::Sink& sink) {
  write_report_page(document, options.thread_count, sink);
}

/// Adapts a format that the test programs write too, without this library.
template <auto format_document>
void write_formatted(const ReportDocument& document, const WriterOptions&,
                     const support::Sink& sink) {
  sink(format_document(document));
}

constexpr std::array<OutputFormatInfo, 7> output_formats{{
    {OutputFormat::table, "table", {}, false, write_text_report},
    {OutputFormat::json, "json", {".json"}, false, write_json_report},
    {OutputFormat::csv, "csv", {".csv"}, false, write_csv_report},
    {OutputFormat::markdown, "markdown", {".md"}, false, write_markdown_report},
    {OutputFormat::html, "html", {".html", ".htm"}, true, write_html_report},
    {OutputFormat::junit, "junit", {".xml"}, true, write_formatted<format_junit>},
    {OutputFormat::summary, "summary", {}, true, write_formatted<format_summary>},
}};

}  // namespace

std::span<const OutputFormatInfo> get_output_formats() { return output_formats; }

const OutputFormatInfo& select_output_format(std::string_view name, std::string_view path,
                                             bool is_report_command) {
  const auto matches_path = [&](std::string_view extension) {
    return !extension.empty() && path.ends_with(extension);
  };
  for (const auto& info : output_formats) {
    if (name.empty() ? std::ranges::none_of(info.extensions, matches_path) : name != info.name)
      continue;
    if (is_report_command || !info.is_report_only) return info;
    if (info.format == OutputFormat::html)
      throw Error(support::concat(path, ": only `assay report` writes HTML; give it the reports"));
  }
  return output_formats.front();
}

}  // namespace assay::output
