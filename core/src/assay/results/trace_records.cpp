#include <assay/results/trace_records.hpp>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <map>
#include <set>

#include <assay/support/concat.hpp>

namespace assay::trace_records {

using model::Environment;
using model::Report;
using support::append;
using support::concat;

namespace {

/// The maximum count in a report, which a JSON number represents exactly.
constexpr std::int64_t max_count = std::int64_t{1} << 53;

/// Updates the summary properties of `environment` for one more record.
void add_to_summary(Environment& environment, const Record& record) {
  namespace key = trace_properties;
  if (!environment.contains(key::processes) && record.contains(key::rank)) {
    environment[key::rank] = record.at(key::rank);
  } else if (get_text(environment, key::rank) != get_text(record, key::rank)) {
    environment.erase(key::rank);
  }
  for (const auto* name : {key::processes, key::finished})
    environment[name] = concat(add_counts(get_number(environment, name), get_number(record, name)));
  for (const auto* name : {key::ranks, key::exit_status}) {
    if (!record.contains(name) || record.at(name) == key::unknown_status) continue;
    environment[name] = concat(std::max(get_number(environment, name), get_number(record, name)));
  }
  for (const auto* name : {key::program, key::problem}) {
    if (!record.contains(name)) continue;
    auto& value = environment.try_emplace(name, record.at(name)).first->second;
    value = std::min(value, record.at(name));
  }
}

std::vector<Record> parse_records(std::string_view text) {
  std::vector<Record> records;
  for (bool starts_line = true; !text.empty();) {
    const auto field = text.substr(0, text.find_first_of("\t\n"));
    const auto name = field.substr(0, field.find('='));
    if (starts_line) records.emplace_back();
    records.back()[concat(trace_properties::prefix, name)] =
        field.substr(std::min(name.size() + 1, field.size()));
    starts_line = text.substr(field.size()).starts_with('\n');
    text.remove_prefix(std::min(field.size() + 1, text.size()));
  }
  return records;
}

/// Whether kernels were dispatched to a device on which no launch was captured.
bool lacks_capture(const std::vector<model::LaunchStatistics>& launches) {
  std::map<std::string_view, bool> has_launch;
  for (const auto& row : launches) {
    if (!row.is_memset()) has_launch[row.backend] |= row.succeeded.has_value();
  }
  return std::ranges::any_of(has_launch,
                             [](auto entry) { return !entry.first.empty() && !entry.second; });
}

/// The id of a stored trace that has none.
std::string hash_content(const Report& report) {
  std::string content;
  for (const auto& [name, value] : report.environment) append(content, name, '=', value, '\n');
  for (const auto& row : report.launches)
    append(content, row.title(), ' ', row.count, ' ', row.seconds.value_or(0), '\n');
  return concat(std::hash<std::string>()(content));
}

/// The record of a report that has no `trace.records`.
Record make_record(const Report& report) {
  namespace key = trace_properties;
  Record record;
  for (const auto& property : report.environment) {
    if (property.first.starts_with(key::prefix)) record.insert(property);
  }
  if (!record.contains(key::id)) record[key::id] = hash_content(report);
  record.try_emplace(key::run, record.at(key::id));
  record.try_emplace(key::finished, report.complete ? get_text(record, key::processes) : "0");
  if (lacks_capture(report.launches)) {
    record.try_emplace(key::problem,
                       "Kokkos dispatched kernels to a device, but no launch was captured");
  }
  return record;
}

/// Adds a problem to `records` if they do not reproduce the summary in `environment`, as after a
/// merge by a program that does not know `trace.records`.
void check_summary(const Environment& environment, std::vector<Record>& records) {
  namespace key = trace_properties;
  Environment expected;
  for (const auto& record : records) add_to_summary(expected, record);
  for (const auto* name :
       {key::processes, key::finished, key::rank, key::ranks, key::exit_status, key::problem}) {
    if (get_text(environment, name) == get_text(expected, name)) continue;
    if (records.empty()) records.emplace_back();
    records.front().try_emplace(
        key::problem, concat(name, " is \"", get_text(environment, name), "\", but ", key::records,
                             " gives \"", get_text(expected, name), "\""));
  }
}

}  // namespace

std::int64_t add_counts(std::int64_t first, std::int64_t second) {
  return std::min(first + second, max_count);
}

std::string get_text(const Environment& properties, const char* name) {
  const auto found = properties.find(name);
  return found == properties.end() ? "" : found->second;
}

std::int64_t get_number(const Environment& properties, const char* name) {
  return std::clamp<std::int64_t>(std::atoll(get_text(properties, name).c_str()), 0, max_count);
}

bool is_command(const Record& record) { return record.contains(trace_properties::command); }

bool has_records(const Report& report) {
  return report.environment.contains(trace_properties::processes) ||
         report.environment.contains(trace_properties::records);
}

void append_record(Environment& environment, Record record) {
  auto& text = environment[trace_properties::records];
  for (auto& [name, value] : record) {
    std::ranges::replace_if(value, [](char c) { return c == '\t' || c == '\n'; }, ' ');
    append(text, name.substr(std::string_view(trace_properties::prefix).size()), '=', value, '\t');
  }
  text.back() = '\n';
  add_to_summary(environment, record);
}

std::vector<Record> read_records(const Report& report) {
  if (!has_records(report)) return {};
  const auto stored = report.environment.find(trace_properties::records);
  const bool is_merged = stored != report.environment.end();
  auto records = is_merged ? parse_records(stored->second) : std::vector{make_record(report)};
  if (is_merged) check_summary(report.environment, records);

  // The report's own Kokkos version applies unless it pools several.
  std::set<std::string> versions;
  for (const auto& record : records)
    versions.insert(get_text(record, trace_properties::kokkos_version));
  versions.erase("");
  const auto version = get_text(report.environment, "kokkos.version");
  for (auto& record : records) {
    if (versions.size() <= 1 && !version.empty() && !is_command(record))
      record[trace_properties::kokkos_version] = version;
  }
  return records;
}

}  // namespace assay::trace_records
