#include <assay/model/metric.hpp>

#include <algorithm>
#include <type_traits>

#include <assay/support/concat.hpp>
#include <assay/support/error.hpp>

namespace assay::model {

using support::concat;

namespace {

/// The key and the type of a metric are those of its Kernel `member`.
template <auto member>
AnyMetric make_metric(std::string_view key, std::string_view unit, AnyMetric::Direction direction,
                      int sources) {
  using Kind = AnyMetric::Kind;
  using Value = typename std::remove_cvref_t<decltype(Kernel().*member)>::value_type;
  using Number = std::conditional_t<std::is_enum_v<Value>, int, Value>;
  AnyMetric metric{key, Kind::count, unit, direction, sources};
  if constexpr (std::is_same_v<Value, double>) metric.kind = Kind::fraction;
  if constexpr (std::is_same_v<Value, bool>) metric.kind = Kind::flag;
  if constexpr (std::is_enum_v<Value>) {
    metric.kind = Kind::choice;
    metric.choices = get_value_names(Value());
  }
  metric.get = [](const Kernel& kernel) -> std::optional<double> {
    if (!(kernel.*member)) return std::nullopt;
    return static_cast<Number>(*(kernel.*member));
  };
  metric.set = [](Kernel& kernel, double value) {
    kernel.*member = static_cast<Value>(static_cast<Number>(value));
  };
  return metric;
}

/// To add a metric, add an optional member to Kernel and a row here.
std::vector<AnyMetric> make_metric_table() {
  using enum AnyMetric::Direction;
  constexpr auto inspect = static_cast<int>(MetricSource::inspect);
  constexpr auto scan = static_cast<int>(MetricSource::scan);
  constexpr auto trace = static_cast<int>(MetricSource::trace);
#define ASSAY_METRIC(member, ...) make_metric<&Kernel::member>(#member, __VA_ARGS__)
  // clang-format off
  return {
      //           key                            unit            direction         sources
      ASSAY_METRIC(registers,                     "registers",    lower_is_better,  inspect | scan | trace),
      ASSAY_METRIC(private_bytes,                 "bytes",        lower_is_better,  inspect | scan | trace),
      ASSAY_METRIC(static_shared_bytes,           "bytes",        lower_is_better,  inspect | scan | trace),
      ASSAY_METRIC(spills,                        "",             lower_is_better,  inspect | scan | trace),
      ASSAY_METRIC(max_block_size,                "threads",      higher_is_better, inspect | scan | trace),
      ASSAY_METRIC(preferred_block_size,          "threads",      neutral,          inspect),
      ASSAY_METRIC(launch_mechanism,              "",             neutral,          inspect | scan | trace),
      ASSAY_METRIC(occupancy,                     "",             higher_is_better, inspect | scan | trace),
      ASSAY_METRIC(max_team_size,                 "threads",      higher_is_better, inspect),
      ASSAY_METRIC(recommended_team_size,         "threads",      neutral,          inspect),
      ASSAY_METRIC(max_team_scratch_level0_bytes, "bytes",        higher_is_better, inspect),
      ASSAY_METRIC(max_team_scratch_level1_bytes, "bytes",        higher_is_better, inspect),
      ASSAY_METRIC(code,                          "",             lower_is_better,  scan),
      ASSAY_METRIC(code_bytes,                    "bytes",        lower_is_better,  scan),
      ASSAY_METRIC(argument_bytes,                "bytes",        lower_is_better,  scan),
      ASSAY_METRIC(launch_bound_threads,          "threads",      neutral,          scan),
      ASSAY_METRIC(launch_bound_blocks,           "blocks",       neutral,          scan),
      ASSAY_METRIC(warp_size,                     "threads",      neutral,          scan),
      ASSAY_METRIC(scalar_registers,              "registers",    lower_is_better,  scan),
      ASSAY_METRIC(reserved_shared_bytes,         "bytes",        lower_is_better,  scan),
      ASSAY_METRIC(barriers,                      "barriers",     lower_is_better,  scan),
      ASSAY_METRIC(spill_instructions,            "instructions", lower_is_better,  scan),
      ASSAY_METRIC(spilled_registers,             "registers",    lower_is_better,  scan),
      ASSAY_METRIC(spilled_scalar_registers,      "registers",    lower_is_better,  scan),
      ASSAY_METRIC(spill_bytes,                   "bytes",        lower_is_better,  scan),
      ASSAY_METRIC(occupancy_block_size,          "threads",      neutral,          scan),
      ASSAY_METRIC(resident_blocks,               "blocks",       higher_is_better, scan),
      ASSAY_METRIC(occupancy_limit,               "",             neutral,          scan),
      ASSAY_METRIC(atomics,                       "",             lower_is_better,  scan),
      ASSAY_METRIC(copies,                        "",             neutral,          scan),
      ASSAY_METRIC(ptx_architecture,              "",             neutral,          scan),
  };
  // clang-format on
#undef ASSAY_METRIC
}

std::vector<AnyMetric> select_metrics(MetricSource source) {
  auto metrics = get_kernel_metrics();
  std::erase_if(metrics, [&](const AnyMetric& metric) { return !metric.has_source(source); });
  return metrics;
}

}  // namespace

std::string AnyMetric::format_value(double value) const {
  if (kind == Kind::choice) return std::string(choices[static_cast<std::size_t>(value)]);
  if (kind == Kind::flag) return concat(value != 0);
  return kind == Kind::count ? concat(static_cast<std::int64_t>(value)) : concat(value);
}

double AnyMetric::parse_choice(std::string_view name) const {
  const auto found = std::ranges::find(choices, name);
  if (found != choices.end()) return static_cast<double>(found - choices.begin());
  auto message = concat(key, " cannot be \"", name, "\"; expected one of:");
  for (const auto valid_name : choices) support::append(message, " ", valid_name);
  throw Error(message);
}

const std::vector<AnyMetric>& get_kernel_metrics() {
  static const auto metrics = make_metric_table();
  return metrics;
}

const std::vector<AnyMetric>& get_kernel_metrics(MetricSource source) {
  using enum MetricSource;
  static const auto inspected = select_metrics(inspect);
  static const auto scanned = select_metrics(scan);
  static const auto traced = select_metrics(trace);
  return source == inspect ? inspected : source == scan ? scanned : traced;
}

const AnyMetric* find_metric(std::string_view key) {
  for (const auto& metric : get_kernel_metrics()) {
    const bool is_candidate = metric.key.size() == key.size() && metric.key.back() == key.back();
    if (is_candidate && metric.key == key) return &metric;
  }
  return nullptr;
}

const AnyMetric& get_metric(std::string_view key) {
  if (const auto* metric = find_metric(key)) return *metric;
  auto message = concat("unknown metric \"", key, "\"; expected one of:");
  for (const auto& metric : get_kernel_metrics()) support::append(message, " ", metric.key);
  throw Error(message);
}

}  // namespace assay::model
