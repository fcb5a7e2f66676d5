// Which changes of a kernel are regressions or improvements, and how they rank.

#include <algorithm>
#include <array>
#include <cmath>

#include <assay/diff/diff.hpp>
#include <assay/diff/kernel_diff.hpp>
#include <assay/diff/occupancy_loss.hpp>
#include <assay/diff/spill_regression.hpp>
#include <assay/model/metric.hpp>
#include <assay/support/concat.hpp>

namespace assay::diff {

using support::concat;

namespace {

class ChangeBuilder {
 public:
  ChangeBuilder(const Kernel& before, const Kernel& after) : m_before(before), m_after(after) {}

  void add_text(std::string_view text) { m_change.add_text(text); }

  /// Describes a metric if both sides know it and it changed. Returns the signed change as a
  /// fraction of the larger value.
  double compare_metric(std::string_view key, std::string_view label) {
    const auto& metric = model::get_metric(key);
    const auto from = metric.get(m_before);
    const auto to = metric.get(m_after);
    if (!from || !to || from == to) return 0;
    const auto format_value = [&](double value) {
      return metric.kind == model::AnyMetric::Kind::fraction ? concat(std::lround(100 * value), "%")
                                                             : metric.format_value(value);
    };
    add_text(concat(label, " ", format_value(*from), " -> ", format_value(*to)));
    return (*to - *from) / (std::max(*from, *to) + 1);
  }

  /// Records a regression or an improvement of the metric `key`. `magnitude`, below 1, ranks the
  /// consequences of one severity.
  void add_consequence(std::string_view key, bool is_regression, KernelSeverity severity,
                       double magnitude = 0) {
    auto& maximum = is_regression ? m_regression : m_improvement;
    maximum = std::max(maximum, static_cast<double>(severity) + std::abs(magnitude));
    if (is_regression) m_change.add_regressed_metric(key);
  }

  /// Moves the result out of the builder.
  Change build(const std::string& cause, double magnitude) {
    using enum Change::Kind;
    m_change.fails = m_regression > 0;
    m_change.consequence = magnitude;
    if (m_change.fails) {
      m_change.kind = m_regression >= m_improvement ? worse : mixed;
      m_change.consequence = m_regression;
    } else if (m_improvement > 0) {
      m_change.kind = better;
      m_change.consequence = m_improvement;
    }
    if (!cause.empty())
      m_change.description.insert(0, m_change.description.empty() ? cause : cause + ": ");
    m_change.before = &m_before;
    m_change.after = &m_after;
    return std::move(m_change);
  }

 private:
  const Kernel& m_before;
  const Kernel& m_after;
  Change m_change;
  double m_regression = 0;
  double m_improvement = 0;
};

std::string describe_launch_bound_change(const Kernel& before, const Kernel& after) {
  if (!before.code || !after.code) return {};  // only a binary shows that there is no bound
  const auto format_bound = [](const Kernel& kernel) {
    auto bound = concat(*kernel.launch_bound_threads);
    return kernel.launch_bound_blocks ? concat(bound, "x", *kernel.launch_bound_blocks) : bound;
  };
  if (before.launch_bound_threads && after.launch_bound_threads) {
    const auto from = format_bound(before);
    const auto to = format_bound(after);
    return from == to ? "" : concat("launch bound ", from, " -> ", to);
  }
  return after.launch_bound_threads    ? "launch bound added"
         : before.launch_bound_threads ? "launch bound removed"
                                       : "";
}

/// Returns the relative change of private bytes.
double compare_private_memory(const Kernel& before, const Kernel& after, ChangeBuilder& builder) {
  const bool spills_changed = before.spills && after.spills && before.spills != after.spills;
  if (spills_changed) builder.add_text(*after.spills ? "now spills" : "no longer spills");
  const double growth = builder.compare_metric("private_bytes", "private bytes");
  if (spills_changed) {
    builder.add_consequence("spills", *after.spills, KernelSeverity::spills, growth);
  } else if (before.private_bytes && !after.private_bytes && after.code == CodeKind::machine) {
    builder.add_text("its stack no longer has a bound");
    builder.add_consequence("private_bytes", true, KernelSeverity::private_memory);
  } else if (const auto regression = find_spill_regression(before, after)) {
    builder.add_text(*regression);
    builder.add_consequence("spills", true, KernelSeverity::spills, growth);
    if (growth > 0) builder.add_consequence("private_bytes", true, KernelSeverity::spills, growth);
  } else if (growth != 0 && (before.private_bytes == 0 || after.private_bytes == 0)) {
    builder.add_consequence("private_bytes", growth > 0, KernelSeverity::private_memory, growth);
  }
  return growth;
}

void compare_occupancy(const Kernel& before, const Kernel& after, const DiffOptions& options,
                       ChangeBuilder& builder) {
  // `inspect` gives occupancy at Kokkos's block size and `scan` at the best: do not mix the two.
  const bool has_same_source =
      before.occupancy_block_size.has_value() == after.occupancy_block_size.has_value();
  if (has_same_source) {
    const double gain = builder.compare_metric("occupancy", "occupancy");
    if (gain != 0) builder.add_consequence("occupancy", gain < 0, KernelSeverity::occupancy, gain);
    if (gain < 0 || options.has_fixed_block_size) return;
  }
  if (const auto loss = find_occupancy_loss(before, after)) {
    builder.add_text(loss->describe());
    builder.add_consequence("occupancy", true, KernelSeverity::occupancy,
                            (loss->before - loss->after) / (loss->before + 1));
  }
}

constexpr std::array team_limit_keys{"max_team_size", "max_team_scratch_level0_bytes",
                                     "max_team_scratch_level1_bytes"};

void compare_launch(const Kernel& before, const Kernel& after, ChangeBuilder& builder) {
  if (const double growth = builder.compare_metric("atomics", "atomics");
      growth != 0 && std::max(before.atomics, after.atomics) > Atomics::native) {
    builder.add_consequence("atomics", growth > 0, KernelSeverity::atomics, growth);
  }
  const auto require_equal = [&](std::string_view key, std::string_view label) {
    if (builder.compare_metric(key, label) != 0)
      builder.add_consequence(key, true, KernelSeverity::launch);
  };
  require_equal("preferred_block_size", "block size");
  require_equal("launch_mechanism", "launch mechanism");
  for (const auto* key : team_limit_keys) {
    if (const double gain = builder.compare_metric(key, key); gain != 0)
      builder.add_consequence(key, gain < 0, KernelSeverity::launch, gain);
  }
  require_equal("recommended_team_size", "recommended_team_size");
}

/// A gate cannot pass on a metric that only the old side has.
void report_unknown_metrics(const Kernel& before, const Kernel& after, ChangeBuilder& builder) {
  std::string keys;
  const auto require_known = [&](const model::AnyMetric& metric) {
    if (!metric.get(before) || metric.get(after)) return;
    support::append(keys, keys.empty() ? "" : " and ", metric.key);
    builder.add_consequence(metric.key, true, KernelSeverity::launch);
  };
  for (const auto& metric : model::get_kernel_metrics(model::MetricSource::inspect)) {
    // compare_private_memory reports these two, or one of them determines the other.
    if (metric.key == "private_bytes" && after.code == CodeKind::machine) continue;
    if (metric.key == "spills" &&
        (after.private_bytes == 0 || (may_spill(after) && before.spills == false)))
      continue;
    if (metric.key != "max_block_size") require_known(metric);
  }
  if (before.atomics) require_known(model::get_metric("atomics"));
  if (!keys.empty()) builder.add_text(concat(keys, " no longer known"));
}

/// Higher for code whose metrics are closer to final.
int get_code_rank(const Kernel& kernel) {
  return kernel.is_final() ? 2 : kernel.code == CodeKind::relocatable ? 1 : 0;
}

}  // namespace

Change compare_kernels(const Kernel& before, const Kernel& after, const DiffOptions& options) {
  ChangeBuilder builder(before, after);
  if (const int gain = get_code_rank(after) - get_code_rank(before); gain != 0) {
    const bool involves_final = before.is_final() || after.is_final();
    builder.add_text(concat(gain > 0 ? "now has " : "no longer has ",
                            involves_final ? "final " : "", "machine code"));
    builder.add_consequence("code", gain < 0, KernelSeverity::code);
    if (gain > 0 && after.spills == true) builder.add_text("spills");
    return builder.build("", 0);
  }
  double magnitude = std::abs(builder.compare_metric("registers", "registers"));
  magnitude += std::abs(compare_private_memory(before, after, builder));
  magnitude += std::abs(builder.compare_metric("static_shared_bytes", "static shared bytes"));
  compare_occupancy(before, after, options, builder);
  compare_launch(before, after, builder);
  report_unknown_metrics(before, after, builder);
  builder.compare_metric("warp_size", "warp size");
  builder.compare_metric("max_block_size", "largest block");
  builder.compare_metric("scalar_registers", "scalar registers");
  builder.compare_metric("argument_bytes", "argument bytes");
  magnitude += std::abs(builder.compare_metric("code_bytes", "code bytes")) / 10;
  return builder.build(describe_launch_bound_change(before, after), magnitude);
}

}  // namespace assay::diff
