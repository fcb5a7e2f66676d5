#include <assay/inspect/results.hpp>

#include <ostream>

#include <assay/model/metric.hpp>
#include <assay/support/text.hpp>

namespace assay {

using support::escape_control_characters;

namespace {

template <class Value>
void print_metric(std::ostream& out, std::string_view key, const std::optional<Value>& value) {
  out << "\n    " << key << ": ";
  if (!value) {
    out << "unknown";
  } else if constexpr (std::is_same_v<Value, Extents>) {
    out << (*value)[0] << " x " << (*value)[1] << " x " << (*value)[2];
  } else if constexpr (std::is_same_v<Value, bool>) {
    out << (*value ? "yes" : "no");
  } else {
    out << *value;
  }
}

template <class Record>
std::ostream& print_records(std::ostream& out, const std::vector<Record>& records,
                            const char* empty_text) {
  if (records.empty()) return out << empty_text;
  for (const auto& record : records) out << "\n  " << record;
  return out << "\n";
}

}  // namespace

std::ostream& operator<<(std::ostream& out, LaunchMechanism mechanism) {
  return out << to_string(mechanism);
}

std::ostream& operator<<(std::ostream& out, const Kernel& kernel) {
  out << escape_control_characters(kernel.name) << " on " << kernel.target;
  for (const auto& metric : model::get_kernel_metrics(model::MetricSource::inspect)) {
    const auto value = metric.get(kernel);
    if (!value || metric.kind == model::AnyMetric::Kind::fraction) {
      print_metric(out, metric.key, value);
    } else if (metric.kind == model::AnyMetric::Kind::flag) {
      print_metric(out, metric.key, std::optional(*value != 0));
    } else {
      print_metric(out, metric.key, std::optional(metric.format_value(*value)));
    }
  }
  return out;
}

std::ostream& operator<<(std::ostream& out, const Launch& launch) {
  out << escape_control_characters(launch.name) << " labelled \""
      << escape_control_characters(launch.label) << '"';
  print_metric(out, "grid", launch.grid);
  print_metric(out, "block", launch.block);
  print_metric(out, "dynamic_shared_bytes", launch.dynamic_shared_bytes);
  print_metric(out, "succeeded", launch.succeeded);
  if (!launch.error.empty()) out << " (" << launch.error << ")";
  return out;
}

std::ostream& operator<<(std::ostream& out, const Inspection& inspection) {
  return print_records(out, inspection.kernels, "no kernel");
}

std::ostream& operator<<(std::ostream& out, const Observation& observation) {
  return print_records(out, observation.launches, "no launch");
}

}  // namespace assay
