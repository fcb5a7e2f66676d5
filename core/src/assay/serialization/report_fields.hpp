#pragma once

// The JSON fields of each record of a report, in output order. Each `visit_fields` calls
// `visit(key, member, rules)` once per field, for the reader and the writer alike. A new field
// needs one line here and an entry in docs/report.schema.json.

#include <concepts>
#include <cstdint>
#include <type_traits>

#include <assay/model/metric.hpp>
#include <assay/model/report.hpp>

namespace assay::serialization {

/// How one field is written and validated. By default it is always written, may be absent on input,
/// and may be null only if its member is a std::optional.
struct FieldRules {
  bool is_required = false;
  bool is_omitted_if_empty = false;   ///< not written if its member is empty or false
  bool is_nullable = false;           ///< null is read as absent, and written for an empty string
  bool allows_decimal_point = false;  ///< 8.0 is accepted as an integer
  std::int64_t max_value = std::int64_t{1} << 62;  ///< of a number; the minimum is 0
};

inline constexpr FieldRules required_field{.is_required = true};
inline constexpr FieldRules omitted_field{.is_omitted_if_empty = true};
inline constexpr FieldRules nullable_field{.is_nullable = true};
inline constexpr FieldRules omitted_nullable_field{.is_omitted_if_empty = true,
                                                   .is_nullable = true};
inline constexpr FieldRules launch_count_field{.max_value = std::int64_t{1} << 53};
inline constexpr FieldRules launch_real_field{.max_value = 999'999'999'999'999};

/// `Record` for the reader, or `const Record` for the writer.
template <class T, class Record>
concept MaybeConst = std::same_as<std::remove_const_t<T>, Record>;

void visit_origin_fields(auto& row, auto& visit) {
  visit("node", row.node, omitted_field);
  visit("configuration", row.configuration, omitted_field);
}

void visit_fields(MaybeConst<model::Finding> auto& finding, auto& visit) {
  visit("point", finding.point);
  visit("status", finding.status, required_field);
  visit("message", finding.message);
  visit("reason", finding.reason);
  visit("upstream", finding.upstream);
  visit("intermittent", finding.intermittent, omitted_field);
}

void visit_fields(MaybeConst<model::CaseResult> auto& result, auto& visit) {
  visit("id", result.id, required_field);
  visit("status", result.status, required_field);
  visit("backend", result.backend);
  visit("topic", result.topic);
  visit("seconds", result.seconds);
  visit("points", result.points, {.allows_decimal_point = true, .max_value = INT32_MAX});
  visit("rerun", result.rerun);
  visit("findings", result.findings);
  visit_origin_fields(result, visit);
}

void visit_fields(MaybeConst<model::RunRequest> auto& request, auto& visit) {
  visit("backends", request.backends);
  visit("cases", request.cases);
  visit("omitted_cases", request.omitted_cases);
  visit("omitted_backends", request.omitted_backends);
  visit_origin_fields(request, visit);
}

void visit_fields(MaybeConst<model::Configuration> auto& configuration, auto& visit) {
  visit("name", configuration.name, required_field);
  visit("complete", configuration.complete);
  visit("environment", configuration.environment);
}

void visit_fields(MaybeConst<model::Node> auto& node, auto& visit) {
  visit("name", node.name, required_field);
  visit("state", node.state, required_field);
  visit("problem", node.problem, omitted_field);
  visit("configuration", node.configuration, omitted_field);
  visit("environment", node.environment);
}

void visit_fields(MaybeConst<model::Limit> auto& limit, auto& visit) {
  visit("backend", limit.backend);
  visit("name", limit.name, required_field);
  visit("kokkos", limit.kokkos);
  visit("vendor", limit.vendor);
  visit("achieved", limit.achieved);
  visit("note", limit.note, omitted_field);
  visit_origin_fields(limit, visit);
  visit("tried", limit.tried, omitted_field);
}

void visit_fields(MaybeConst<model::AtomicCell> auto& cell, auto& visit) {
  visit("backend", cell.backend);
  visit("type", cell.type, required_field);
  visit("operation", cell.operation, required_field);
  visit("status", cell.status, required_field);
  visit_origin_fields(cell, visit);
}

void visit_fields(MaybeConst<model::Timing> auto& timing, auto& visit) {
  visit("probe", timing.probe, required_field);
  visit("variant", timing.variant);
  visit("backend", timing.backend);
  visit("seconds", timing.seconds);
  visit("low_seconds", timing.low_seconds);
  visit("high_seconds", timing.high_seconds);
  visit("verified", timing.verified, required_field);
  visit("native_ratio", timing.native_ratio);
  visit("copy_share", timing.copy_share);
  visit("note", timing.note, omitted_field);
  visit_origin_fields(timing, visit);
}

void visit_fields(MaybeConst<Kernel> auto& kernel, auto& visit) {
  visit("symbol", kernel.symbol, required_field);
  visit("name", kernel.name, required_field);
  visit("target", kernel.target, required_field);
  visit("variant", kernel.variant, omitted_nullable_field);
  visit("file", kernel.file, omitted_nullable_field);
  visit("configuration", kernel.configuration, omitted_nullable_field);
  for (const auto& metric : model::get_kernel_metrics()) {
    // Nulls for metrics that the kernel's source never has would be a sixth of a large report.
    const bool is_expected = metric.has_source(model::MetricSource::inspect) &&
                             (!kernel.code || metric.has_source(model::MetricSource::scan));
    visit(metric, kernel, {.is_omitted_if_empty = !is_expected, .allows_decimal_point = true});
  }
}

/// The fields of a launch that do not change while a traced program runs.
void visit_identity_fields(MaybeConst<model::LaunchStatistics> auto& launch, auto& visit) {
  visit("label", launch.label, required_field);
  visit("region", launch.region, nullable_field);
  visit("pattern", launch.pattern, nullable_field);
  visit("backend", launch.backend, nullable_field);
  visit("name", launch.kernel.name, nullable_field);
  visit("target", launch.kernel.target, nullable_field);
  visit("grid", launch.grid, {.max_value = INT64_MAX});
  visit("block", launch.block, {.max_value = INT64_MAX});
  visit("dynamic_shared_bytes", launch.dynamic_shared_bytes, launch_count_field);
  for (const auto& metric : model::get_kernel_metrics(model::MetricSource::trace)) {
    const bool is_count = metric.kind == model::AnyMetric::Kind::count;
    visit(metric, launch.kernel, is_count ? launch_count_field : launch_real_field);
  }
  visit("in_graph", launch.in_graph, nullable_field);
  visit("succeeded", launch.succeeded);
  visit("error", launch.error, nullable_field);
  visit("cause", launch.cause, nullable_field);
  visit("file", launch.kernel.file, nullable_field);
  visit("symbol", launch.kernel.symbol, nullable_field);
  visit("configuration", launch.kernel.configuration, omitted_nullable_field);
}

void visit_fields(MaybeConst<model::LaunchStatistics> auto& launch, auto& visit) {
  constexpr auto max_count = launch_count_field.max_value;
  visit_identity_fields(launch, visit);
  visit("count", launch.count, {.is_required = true, .max_value = max_count});
  visit("timed_count", launch.timed_count, {.is_nullable = true, .max_value = max_count});
  visit("seconds", launch.seconds, launch_real_field);
}

/// The fields of a report between `schema`, which is first, and `kernels`, which is last.
void visit_head_fields(MaybeConst<model::Report> auto& report, auto& visit) {
  visit("complete", report.complete);
  visit("environment", report.environment);
  visit("configurations", report.configurations, omitted_field);
  visit("requests", report.requests, omitted_field);
  visit("cases", report.cases);
  visit("nodes", report.nodes, omitted_field);
  visit("limits", report.limits, omitted_field);
  visit("atomics", report.atomics, omitted_field);
  visit("timings", report.timings, omitted_field);
  visit("launches", report.launches, omitted_field);
}

}  // namespace assay::serialization
