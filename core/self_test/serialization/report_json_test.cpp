#include <gmock/gmock.h>

#include <assay/model/metric.hpp>
#include <assay/serialization/report_json.hpp>
#include <assay/support/error.hpp>

namespace assay {

using namespace model;
using namespace serialization;
using namespace support;

namespace {

std::string make_kernel_report(const std::string& fields) {
  return R"({"schema": 1, "kernels": [{"symbol": "s", "name": "n", "target": "t")" + fields + "}]}";
}

void expect_parse_error(const std::string& json, const std::string& message) {
  EXPECT_THAT([&] { parse_report(json, "r.json"); },
              testing::ThrowsMessage<Error>(
                  testing::AllOf(testing::StartsWith("r.json: not a readable Assay report: "),
                                 testing::HasSubstr(message))))
      << json;
}

/// Expects that the list `key` with the one element `row` is rejected.
void expect_row_error(const char* key, const char* row, const char* message) {
  expect_parse_error(concat(R"({"schema": 1, ")", key, "\": [", row, "]}"),
                     concat("row 1 of ", key, ": ", message));
}

TEST(report_json, every_metric_survives_a_round_trip) {
  Report report{
      .kernels = {{.symbol = "s", .name = "\"<\\\n é", .target = "t", .variant = "v", .file = "f"},
                  {}}};
  for (const auto& metric : get_kernel_metrics())
    metric.set(report.kernels[0], metric.kind == AnyMetric::Kind::fraction ? 1.0 / 3 : 1);
  EXPECT_TRUE(parse_report(to_json(report), "r") == report);
}

TEST(report_json, fields_of_later_releases_are_ignored) {
  const auto report = parse_report(
      "\xef\xbb\xbf" +
          make_kernel_report(R"(, "later": {"registers": [1], "name": "x"}, "registers": 8.0)"),
      "r");
  EXPECT_EQ(report.kernels.at(0).registers, 8);
  EXPECT_EQ(report.kernels.at(0).name, "n");
  EXPECT_EQ(report.kernels.at(0).spills, std::nullopt);
}

TEST(report_json, a_stored_file_of_schema_1_is_read) {
  const auto report = read_report(ASSAY_SCHEMA_1_REPORT);
  EXPECT_EQ(report.environment.at("kokkos.version"), "4.7.1");
  EXPECT_EQ(report.nodes.at(1).environment.at("device.driver"), "570");
  EXPECT_EQ(report.cases.at(2).node, "n2");
  EXPECT_TRUE(report.cases.at(3).findings.at(0).intermittent);
  EXPECT_EQ(report.limits.at(1).achieved, 512);
  EXPECT_EQ(report.atomics.at(1).status, Status::known_fault);
  EXPECT_EQ(report.timings.at(0).native_ratio, 1.25);
  EXPECT_EQ(report.launches.at(0).block, (Extents{1, 128, 1}));
  EXPECT_EQ(report.kernels.at(1).private_bytes, 24);
  EXPECT_TRUE(parse_report(to_json(report), "r") == report);
}

TEST(report_json, the_layout_is_stable) {
  const Report report{
      .complete = false,
      .environment = {{"host.name", "n1"}, {"host.threads", "2"}, {"tier", "quick"}},
      .atomics = {{"cuda", "int", "add", Status::pass}}};
  EXPECT_EQ(to_json(report), R"({
 "schema": 1,
 "complete": false,
 "environment": {
  "host": {
   "name": "n1",
   "threads": "2"
  },
  "tier": "quick"
 },
 "cases": [],
 "atomics": [
  {
   "backend": "cuda",
   "type": "int",
   "operation": "add",
   "status": "pass"
  }
 ],
 "kernels": []
}
)");
}

TEST(report_json, every_property_name_survives_a_round_trip) {
  Report report;
  for (const auto* name : {"a", "a-b", "a.b", "a.b.c", "b.7", "c/d", "e~", "f.", "g..h"})
    report.environment[name] = name;
  report.environment[std::string(200, '.')] = "deep";
  EXPECT_EQ(parse_report(to_json(report), "r").environment, report.environment);
}

TEST(report_json, properties_of_any_type_are_read_as_text) {
  const auto* json =
      R"({"schema": 1, "environment": {"a": [1, 2.5], "b": {"c": true}, "d": null}})";
  EXPECT_EQ(parse_report(json, "r").environment,
            (Environment{{"a.0", "1"}, {"a.1", "2.5"}, {"b.c", "true"}}));
}

TEST(report_json, a_launch_without_timed_count_is_fully_timed_if_it_has_seconds) {
  const auto* json = R"({"schema": 1, "launches": [{"label": "a", "count": 3, "seconds": 1},
                                                   {"label": "b", "count": 3}]})";
  const auto launches = parse_report(json, "r").launches;
  EXPECT_EQ(launches.at(0).timed_count, 3);
  EXPECT_EQ(launches.at(1).timed_count, 0);
}

TEST(report_json, an_invalid_metric_is_rejected_and_not_read_as_unknown) {
  for (const std::string value : {"\"8\"", "-1", "1.5"}) {
    expect_parse_error(make_kernel_report(R"(,"registers": )" + value),
                       "row 1 of kernels: invalid registers: expected an integer from 0 to "
                       "4611686018427387904, actual " +
                           value);
  }
  expect_parse_error(make_kernel_report(R"(,"registers": [])"), "actual an array");
  expect_parse_error(make_kernel_report(R"(,"spills": 0)"),
                     "invalid spills: expected true or false, actual 0");
  expect_parse_error(make_kernel_report(R"(,"atomics": "x")"), "atomics");
}

TEST(report_json, an_invalid_document_is_rejected) {
  expect_parse_error("[]", "the top-level value is not a JSON object");
  expect_parse_error("{", "report: parse error at line 1");
  expect_parse_error("{}", "missing key \"schema\"");
  expect_parse_error(R"({"schema": 1, "complete": null})", "invalid complete");
  expect_parse_error(R"({"schema": 1, "environment": []})", "invalid environment");
  expect_parse_error(R"({"schema": 1, "kernels": {}})", "kernels is not a list of objects");
  expect_parse_error(R"({"schema": 1, "kernels": [1]})", "kernels is not a list of objects");
  expect_parse_error(make_kernel_report(",\"x\":" + std::string(100, '[') + std::string(100, ']')),
                     "nested more than 64 levels");
}

TEST(report_json, a_newer_schema_is_reported_before_any_invalid_row) {
  for (const auto* json :
       {R"({"schema": 2})", R"({"schema": 2, "kernels": {}})", R"({"kernels": {}, "schema": 2})",
        R"({"kernels": [{"registers": "x"}], "cases": 1, "schema": 2})"})
    expect_parse_error(json, "schema 2, but this release reads schema 1");
}

TEST(report_json, an_invalid_row_is_identified_and_never_dropped) {
  const auto make_report = [](const char* cases) {
    return concat(R"({"schema": 1, "cases": )", cases, "}");
  };
  expect_parse_error(make_report(R"([{"id": "a", "status": "pass"}, {"id": "b"}])"),
                     "row 2 of cases: missing key \"status\"");
  for (const auto* cases : {"null", R"({"a": {"id": "a", "status": "fail"}})", R"([[{}]])",
                            R"([1, {"id": "a", "status": "pass"}])"})
    expect_parse_error(make_report(cases), "cases is not a list of objects");
  expect_row_error("kernels", "{}", "missing key \"symbol\"");
  expect_row_error("cases", R"({"id": "a", "status": "ok"})",
                   "invalid status: expected one of pass");
  expect_row_error("cases", R"({"id": "a", "status": "fail", "findings": [1]})",
                   "invalid findings");
  expect_row_error("nodes", R"({"name": "a", "state": 1})", "invalid state");
  expect_row_error("limits", R"({"name": "a", "kokkos": 8.0})", "invalid kokkos");
  expect_row_error("timings", R"({"probe": "a", "seconds": -1})", "invalid seconds");
  expect_row_error("launches", R"({"label": "a", "count": null})", "invalid count");
  expect_row_error("launches", R"({"label": "a", "count": 9007199254740993})", "invalid count");
  expect_row_error("launches", R"({"label": "a", "count": 1, "grid": [1, 1]})", "invalid grid");
  expect_row_error("launches", R"({"label": "a", "count": 1, "seconds": 1e15})", "invalid seconds");
}

TEST(report_json, a_duplicate_key_is_rejected) {
  expect_parse_error(R"({"schema": 1, "complete": false, "complete": true})",
                     "duplicate key \"complete\"");
  expect_parse_error(make_kernel_report(R"(,"spills": true, "spills": false)"),
                     "duplicate key \"spills\"");
}

}  // namespace
}  // namespace assay
