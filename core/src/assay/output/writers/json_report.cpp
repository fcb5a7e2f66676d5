#include <assay/output/views/views.hpp>
#include <assay/output/writers/report_writer.hpp>

namespace assay::output {

using results::Assessment;

namespace {

Table make_difference_table(const std::vector<const Assessment*>& verdicts) {
  std::vector<std::vector<std::string>> rows;
  for (const auto* verdict : verdicts) {
    for (const auto& difference : verdict->differences)
      rows.push_back({difference.subject, difference.value, difference.expected,
                      support::concat(difference.fails()), difference.nodes, verdict->name});
  }
  using enum Column::Kind;
  auto table = make_table({{"subject", text},
                           {"value", text},
                           {"majority", text},
                           {"fails", number},
                           {"node", text},
                           {"configuration", text}},
                          std::move(rows));
  table.key = "differences";
  return table;
}

}  // namespace

void write_json_report(const ReportDocument& document, const WriterOptions& options,
                       const support::Sink& sink) {
  const auto& overall = document.verdict;
  std::vector verdicts{&overall};
  for (const auto& verdict : overall.configurations) verdicts.push_back(&verdict);
  const auto collect_messages = [&](std::vector<std::string> Assessment::* list) {
    std::vector<std::string> messages;
    for (const auto* verdict : verdicts) {
      for (const auto& message : verdict->*list)
        messages.push_back(qualify_title(message, *verdict));
    }
    return messages;
  };
  std::string text;
  serialization::JsonWriter json(text);
  write_report_members(json, overall.report, options.thread_count, sink);
  if (const auto differences = make_difference_table(verdicts); differences.rows > 0)
    write_json_table_member(json, differences, options.thread_count, sink);
  if (document.changes)
    write_json_table_member(json, *document.changes, options.thread_count, sink);
  json.write_key("verdict");
  json.begin_object(serialization::JsonLayout::spaced);
  json.write_member("holds", overall.passes());
  json.write_member("reasons", overall.reasons);
  json.write_member("omissions", collect_messages(&Assessment::omissions));
  json.write_member("warnings", collect_messages(&Assessment::warnings));
  json.end_object();
  json.end_object();
  sink(text + "\n");
}

}  // namespace assay::output
