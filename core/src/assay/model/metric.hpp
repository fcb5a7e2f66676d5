#pragma once

#include <vector>

#include <assay/model/kernel.hpp>

namespace assay::model {

/// A producer of metrics. The values are bit flags.
enum class MetricSource { inspect = 1, scan = 2, trace = 4 };

/// A row of the metric table. Values of every type are passed as `double`: a flag is 0 or 1, and a
/// choice is its index in `choices`.
struct AnyMetric {
  enum class Kind { count, fraction, flag, choice };
  enum class Direction { lower_is_better, higher_is_better, neutral };

  std::string_view key;  ///< in JSON, budgets and messages
  Kind kind;
  std::string_view unit;  ///< plural, such as `bytes`; empty if it has none
  Direction direction;
  int sources;  ///< the MetricSource flags
  std::span<const std::string_view> choices;
  std::optional<double> (*get)(const Kernel&);
  void (*set)(Kernel&, double);

  bool has_source(MetricSource source) const { return (sources & static_cast<int>(source)) != 0; }
  /// Formats `value` as in JSON and TOML, but with no quotes around a choice.
  std::string format_value(double value) const;
  /// Returns the index of `name` in `choices`. Throws Error, listing them, if it is not there.
  double parse_choice(std::string_view name) const;
};

/// The metric table, in the order of the keys in a report.
const std::vector<AnyMetric>& get_kernel_metrics();

/// The rows of the metric table that `source` produces.
const std::vector<AnyMetric>& get_kernel_metrics(MetricSource source);

/// Returns null if no metric has that `key`.
const AnyMetric* find_metric(std::string_view key);

/// Throws Error, listing the valid keys, if no metric has that `key`.
const AnyMetric& get_metric(std::string_view key);

}  // namespace assay::model
