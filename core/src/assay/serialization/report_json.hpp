#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <assay/model/report.hpp>
#include <assay/serialization/json_writer.hpp>

namespace assay::serialization {

inline constexpr std::size_t max_report_bytes = std::size_t{2} << 30;

/// Throws Error, which starts with `origin`, unless `json` is a valid report of Report::schema.
/// Unknown keys are ignored, because a later release may add fields.
model::Report parse_report(std::string_view json, const std::string& origin);

/// Reads and parses a file of at most `max_report_bytes`.
model::Report read_report(const std::filesystem::path& path);

/// The JSON document of `report`, with one line per kernel and per launch.
std::string to_json(const model::Report& report);

/// Begins the object of `report` and writes all members up to and including the key `kernels`. The
/// caller writes the array of kernels and any further members, and ends the object.
void write_report_head(JsonWriter& json, const model::Report& report);

/// The text of write_report_head, and the opening bracket of the array of kernels.
std::string format_report_head(const model::Report& report);

/// Writes `kernel` as an object on one line.
void write_kernel_json(JsonWriter& json, const Kernel& kernel);

/// Appends the same object to a string.
void append_kernel_json(std::string& json, const Kernel& kernel);

/// Appends an unterminated object with all fields of `launch` but `count`, `timed_count` and
/// `seconds`. Two launches can be combined if these texts are equal.
void append_launch_identity(std::string& json, const model::LaunchStatistics& launch);

}  // namespace assay::serialization
