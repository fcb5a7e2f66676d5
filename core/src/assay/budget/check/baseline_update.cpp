#include <assay/budget/check/baseline_update.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include <assay/budget/budget.hpp>
#include <assay/diff/dispatch.hpp>
#include <assay/model/report.hpp>
#include <assay/serialization/report_json.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/error.hpp>
#include <assay/symbols/type_name.hpp>

namespace assay::budget {

using model::get_metric;
using support::append;
using support::concat;

namespace {

/// Limits only consequences: a few more registers at the same occupancy pass.
std::vector<MetricLimit> make_limits(const Kernel& kernel) {
  std::vector<MetricLimit> limits;
  const auto add_limit = [&](const char* key, bool has_min, bool has_max) {
    const auto value = get_metric(key).get(kernel);
    if (value)
      limits.push_back({key, has_min ? value : std::nullopt, has_max ? value : std::nullopt});
    return value.has_value();
  };
  if (!kernel.is_final()) {
    add_limit("code", false, true);
    return limits;
  }
  if (kernel.spills == false) add_limit("spills", true, true);
  add_limit("private_bytes", false, true);
  if (!add_limit("occupancy", true, false)) add_limit("registers", false, true);
  add_limit("preferred_block_size", true, true);
  add_limit("launch_mechanism", true, true);
  add_limit("atomics", false, true);
  return limits;
}

std::string format_metric(const model::AnyMetric& metric, double value) {
  const auto* quote = metric.kind == model::AnyMetric::Kind::choice ? "\"" : "";
  return concat(quote, metric.format_value(value), quote);
}

void append_string_key(std::string& toml, std::string_view key, std::string_view value) {
  append(toml, key, " = ");
  serialization::append_json_string(toml, value);  // which is also a TOML string
  toml += '\n';
}

void append_recorded_kernel(std::string& toml, const Kernel& kernel) {
  // What identifies a lambda, and what occupancy and spill growth are computed from.
  constexpr std::array keys{"code",
                            "code_bytes",
                            "argument_bytes",
                            "registers",
                            "scalar_registers",
                            "private_bytes",
                            "static_shared_bytes",
                            "spills",
                            "spill_instructions",
                            "spilled_registers",
                            "spill_bytes",
                            "barriers",
                            "warp_size",
                            "launch_bound_threads",
                            "launch_mechanism",
                            "preferred_block_size"};
  append_string_key(toml, "symbol", kernel.symbol);
  if (!kernel.variant.empty()) append_string_key(toml, "variant", kernel.variant);
  if (!kernel.file.empty()) append_string_key(toml, "file", kernel.file);
  toml += "recorded = {";
  for (const auto* key : keys) {
    const auto& metric = get_metric(key);
    if (const auto value = metric.get(kernel))
      append(toml, toml.ends_with('{') ? " " : ", ", key, " = ", format_metric(metric, *value));
  }
  toml += " }\n";
}

std::string format_entry(BudgetEntry entry) {
  std::string toml = "\n[[kernel]]\n";
  append_string_key(toml, "name", entry.name);
  append_string_key(toml, "target", entry.target);
  toml += "exact = true\n";
  std::ranges::sort(entry.limits, {}, &MetricLimit::metric);
  for (const auto& limit : entry.limits) {
    const auto append_bound = [&](const char* suffix, double value) {
      append(toml, limit.metric, suffix, " = ", format_metric(get_metric(limit.metric), value),
             "\n");
    };
    if (limit.min) append_bound(limit.min == limit.max ? "" : ".min", *limit.min);
    if (limit.max && limit.min != limit.max) append_bound(".max", *limit.max);
  }
  if (entry.recorded) append_recorded_kernel(toml, *entry.recorded);
  return toml;
}

/// The input files of an update, spelled relative to the budget's directory.
class InputFiles {
 public:
  InputFiles(const std::vector<std::string>& files, const std::string& budget_path) {
    namespace fs = std::filesystem;
    for (const auto& file : files) {
      const auto path = fs::absolute(file).lexically_normal();
      // A pipe's path does not identify its content.
      if (path.native().starts_with("/dev/") || path.native().starts_with("/proc/")) continue;
      const auto directory = fs::absolute(budget_path).lexically_normal().parent_path();
      m_relative_paths.insert(m_paths[file] = path.lexically_relative(directory));
    }
  }

  bool contains(const std::string& relative_path) const {
    return m_relative_paths.contains(relative_path);
  }

  /// The only input that contains `kernel`, or empty.
  std::string find_source(const Kernel& kernel) const {
    if (kernel.copies > 1 && m_relative_paths.size() > 1) return {};
    for (auto file = kernel.file;; file.resize(file.rfind('('))) {  // libx.a(x.o)
      if (const auto found = m_paths.find(file); found != m_paths.end()) return found->second;
      if (file.find('(') == file.npos) return {};
    }
  }

 private:
  std::map<std::string, std::string> m_paths;
  std::set<std::string> m_relative_paths;
};

/// Target, name without lambda numbers, and functor signature: one functor or plain kernel, or the
/// lambdas of one overload, which all come from one source file.
using SourceKey = std::tuple<std::string, std::string, std::optional<std::string>>;

SourceKey make_source_key(const BudgetEntry& entry) {
  SourceKey key{entry.target, symbols::remove_lambda_numbers(entry.name), std::nullopt};
  if (entry.recorded) std::get<2>(key) = diff::get_functor_signature(*entry.recorded);
  return key;
}

/// Removes from `old_entries` those that `new_entries` supersede or whose kernel was deleted.
void remove_superseded_entries(Budget& old_entries, const Budget& new_entries,
                               const InputFiles& files, const UpdateScope& scope,
                               bool has_placeholder) {
  if (old_entries.empty()) return;
  std::set<std::string_view> targets;
  std::set<SourceKey> new_keys;
  for (const auto& entry : new_entries) {
    targets.insert(entry.target);
    auto key = make_source_key(entry);
    new_keys.insert(key);
    std::get<2>(key).reset();  // matches entries with no recorded kernel
    new_keys.insert(std::move(key));
  }
  const auto is_from_input = [&](const BudgetEntry& entry) {
    return entry.recorded && files.contains(entry.recorded->file);
  };
  std::set<SourceKey> keys_from_inputs;
  for (const auto& entry : old_entries) {
    if (is_from_input(entry)) keys_from_inputs.insert(make_source_key(entry));
  }
  std::erase_if(old_entries, [&](const BudgetEntry& entry) {
    if (!targets.contains(entry.target)) return false;
    if (scope.matches_name_filter && !scope.matches_name_filter(entry.name)) return false;
    const auto key = make_source_key(entry);
    const bool is_in_scope = scope.prune || is_from_input(entry);
    if (!new_keys.contains(key)) return is_in_scope && !has_placeholder;
    return is_in_scope ||
           !keys_from_inputs.contains(key);  // else another file's kernel of this name
  });
}

/// The entries below the marker. Throws Error if an update would lose anything else.
Budget read_baseline_entries(std::string_view toml, const std::string& path) {
  auto entries = parse_budget(toml, path);
  if (entries.empty() && !has_schema_key(toml) && find_baseline_marker(toml) == toml.npos &&
      toml.find_first_not_of(" \t\r\n") != toml.npos) {
    throw Error(concat(path,
                       ": not updated, because it is not a budget: it has no `schema` key and "
                       "no [[kernel]] or [[launch]] table"));
  }
  parse_budget(toml.substr(0, find_baseline_marker(toml)), path);  // the marker may be in a string
  std::erase_if(entries, [](const BudgetEntry& entry) { return !entry.is_below_marker; });
  for (const auto& entry : entries) {
    if (entry.by_label)
      throw Error(concat(path, ": move each [[launch]] above the baseline, which is rewritten"));
    if (!entry.exact)
      throw Error(concat(entry.origin, ": move this entry above the baseline, which is rewritten"));
  }
  return entries;
}

}  // namespace

std::string update_budget_baseline(std::string_view toml, const std::string& path,
                                   const std::vector<Kernel>& kernels, const UpdateScope& scope) {
  auto old_entries = read_baseline_entries(toml, path);
  const InputFiles files(scope.input_files, path);
  Budget new_entries;
  for (const auto& kernel : kernels) {
    BudgetEntry entry{.name = kernel.name, .target = kernel.target, .limits = make_limits(kernel)};
    if (kernel.is_placeholder() || entry.limits.empty()) continue;
    entry.recorded = kernel;
    entry.recorded->file = scope.prune ? "" : files.find_source(kernel);
    new_entries.push_back(std::move(entry));
  }
  if (std::ranges::none_of(new_entries,
                           [](const auto& entry) { return entry.recorded->is_final(); }))
    throw Error(concat(path, ": not written, because no kernel has final metrics"));
  remove_superseded_entries(old_entries, new_entries, files, scope,
                            std::ranges::any_of(kernels, &Kernel::is_placeholder));

  std::set<std::tuple<std::string_view, std::string_view, std::string>> tables;
  for (const auto* entries : {&old_entries, &new_entries}) {
    for (const auto& entry : *entries)
      tables.emplace(entry.target, entry.name, format_entry(entry));
  }
  std::string result(toml.empty() ? "schema = 1\n\n" : toml.substr(0, find_baseline_marker(toml)));
  if (!result.empty() && !result.ends_with('\n')) result += '\n';
  append(result, baseline_marker, "\n");
  for (const auto& table : tables) result += std::get<2>(table);
  return result;
}

}  // namespace assay::budget
