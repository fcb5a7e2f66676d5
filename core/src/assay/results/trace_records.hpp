#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <assay/model/report.hpp>
#include <assay/model/trace_properties.hpp>

// A merged trace keeps the properties of every process, so that its verdict does not depend on the
// order or the grouping of the merges.
namespace assay::trace_records {

/// Returns the sum, which saturates at 2^53.
std::int64_t add_counts(std::int64_t first, std::int64_t second);

/// Empty if the property is absent.
std::string get_text(const model::Environment& properties, const char* name);

/// 0 if the property is absent.
std::int64_t get_number(const model::Environment& properties, const char* name);

/// The `trace.*` properties of one process, or of one `assay trace` command. A stored report that
/// was merged without `trace.records` gives one record for all its processes.
using Record = model::Environment;

/// Whether `record` is that of `assay trace` itself.
bool is_command(const Record& record);

/// Whether `report` describes its traced processes. A baseline does not.
bool has_records(const model::Report& report);

/// Appends a line of tab-separated `name=value` fields to `trace.records`.
void append_record(model::Environment& environment, Record record);

/// Empty if `report` contains no trace, or only the launches of one, as a baseline does.
std::vector<Record> read_records(const model::Report& report);

}  // namespace assay::trace_records
