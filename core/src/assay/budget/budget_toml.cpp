#include <algorithm>

#include <assay/budget/budget.hpp>
#include <assay/model/metric.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/error.hpp>
#include <assay/support/file.hpp>
#include <assay/support/parallel.hpp>
#include <assay/support/toml_library.hpp>

namespace assay::budget {

using support::concat;

namespace {

constexpr int budget_schema = 1;
constexpr std::int64_t max_recorded_value = std::int64_t{1} << 53;

std::string read_budget_string(const toml::node& node, std::string_view key) {
  if (!node.is_string()) throw Error(concat(key, " must be a string"));
  return node.as_string()->get();
}

double read_metric_value(const toml::node& node, const model::AnyMetric& metric) {
  using Kind = model::AnyMetric::Kind;
  if (metric.kind == Kind::choice) return metric.parse_choice(read_budget_string(node, metric.key));
  if (metric.kind == Kind::flag) {
    if (!node.is_boolean()) throw Error(concat(metric.key, " must be true or false"));
    return node.as_boolean()->get() ? 1 : 0;
  }
  const auto value = node.is_number() ? node.value_or(-1.0) : -1.0;
  if (metric.key == "seconds") {
    if (value >= 0) return value;
    throw Error("seconds must be a non-negative number");
  }
  if (metric.kind == Kind::fraction) {
    if (value >= 0 && value <= 1) return value;
    throw Error(concat(metric.key, " must be a number from 0 to 1"));
  }
  if (!node.is_integer() || value < 0)
    throw Error(concat(metric.key, " must be a non-negative integer"));
  return value;
}

MetricLimit read_limit(std::string_view key, const toml::node& node, bool by_label) {
  if ((key.starts_with("max_") || key.starts_with("min_")) &&
      model::find_metric(key.substr(4)) != nullptr) {
    throw Error(concat("write ", key, " as ", key.substr(4), ".", key.substr(0, 3)));
  }
  const auto& metric = by_label ? get_launch_metric(key) : model::get_metric(key);
  MetricLimit limit{std::string(key)};
  if (!node.is_table()) {
    limit.min = limit.max = read_metric_value(node, metric);
    return limit;
  }
  for (const auto& [bound, value] : *node.as_table()) {
    if (bound != "min" && bound != "max")
      throw Error(concat(key, " takes min and max, not ", bound.str()));
    (bound == "min" ? limit.min : limit.max) = read_metric_value(value, metric);
  }
  if (!limit.min && !limit.max) throw Error(concat(key, " has neither min nor max"));
  if (limit.max && limit.min > limit.max) throw Error(concat(key, " has a min above its max"));
  return limit;
}

/// Reads one of the keys that identify the kernel of a baseline entry. False for any other key.
bool read_recorded_key(std::string_view key, const toml::node& node, BudgetEntry& entry) {
  auto Kernel::* const text = key == "symbol"    ? &Kernel::symbol
                              : key == "variant" ? &Kernel::variant
                              : key == "file"    ? &Kernel::file
                                                 : nullptr;
  if (entry.by_label || (text == nullptr && key != "recorded")) return false;
  auto& kernel = entry.recorded ? *entry.recorded : entry.recorded.emplace();
  if (text != nullptr) {
    kernel.*text = read_budget_string(node, key);
    return true;
  }
  if (!node.is_table()) throw Error("recorded must be a table of metrics");
  for (const auto& [metric_key, value] : *node.as_table()) {
    const auto& metric = model::get_metric(metric_key.str());
    const auto number = read_metric_value(value, metric);
    if (number > max_recorded_value)
      throw Error(concat("recorded.", metric.key, " exceeds ", max_recorded_value));
    metric.set(kernel, number);
  }
  return true;
}

void read_entry_key(std::string_view key, const toml::node& node, BudgetEntry& entry) {
  if (key == (entry.by_label ? "label" : "name")) {
    entry.name = read_budget_string(node, key);
  } else if (key == "region" && entry.by_label) {
    entry.region = read_budget_string(node, key);
  } else if (key == "target") {
    entry.target = read_budget_string(node, key);
  } else if (key == "exact") {
    if (!node.is_boolean()) throw Error("exact must be true or false");
    entry.exact = node.as_boolean()->get();
  } else if (key == "except") {
    if (!node.is_array()) throw Error("except must be a list of patterns");
    for (const auto& pattern : *node.as_array())
      entry.except.push_back(read_budget_string(pattern, key));
  } else if (!read_recorded_key(key, node, entry)) {
    entry.limits.push_back(read_limit(key, node, entry.by_label));
  }
}

/// `document` starts after `line_offset` lines of the file. Sets `line` to the current line of
/// `document`, for the caller's error message.
Budget read_entries(const toml::table& document, const std::string& origin, std::size_t marker_line,
                    std::size_t line_offset, std::uint32_t& line) {
  if (const auto* schema = document.get("schema");
      schema != nullptr && schema->value_exact<std::int64_t>() != budget_schema) {
    line = schema->source().begin.line;
    throw Error(concat("this release reads only schema ", budget_schema, " of budgets"));
  }
  Budget budget;
  for (const auto& [list, tables] : document) {
    if (list == "schema") continue;
    line = tables.source().begin.line;
    if ((list != "kernel" && list != "launch") || !tables.is_array_of_tables()) {
      throw Error(concat("expected [[kernel]] tables or [[launch]] tables, not ", list.str()));
    }
    budget.reserve(budget.size() + tables.as_array()->size());
    for (const auto& table : *tables.as_array()) {
      const auto file_line = line_offset + table.source().begin.line;
      BudgetEntry entry{.origin = concat(origin, ":", file_line),
                        .by_label = list == "launch",
                        .is_below_marker = file_line > marker_line};
      for (const auto& [key, node] : *table.as_table()) {
        line = key.source().begin.line;
        read_entry_key(key.str(), node, entry);
      }
      line = table.source().begin.line;
      if (entry.name.empty())
        throw Error(entry.by_label ? "this [[launch]] has no label"
                                   : "this [[kernel]] has no name");
      if (entry.limits.empty()) throw Error(concat("this [[", list.str(), "]] sets no limit"));
      if (entry.exact && !entry.except.empty()) throw Error("an exact name takes no except");
      if (entry.recorded) {
        if (!entry.exact) throw Error("symbol, variant, file and recorded need exact = true");
        entry.recorded->name = entry.name;
        entry.recorded->target = entry.target;
      }
      budget.push_back(std::move(entry));
    }
  }
  return budget;
}

/// Parses a large baseline in chunks of whole tables, which needs no document tree for the whole
/// file and can use several threads. Empty if `toml` is one chunk, or if a chunk is invalid on its
/// own, as it is after a split inside a multi-line string.
std::optional<Budget> parse_in_chunks(std::string_view toml, const std::string& origin,
                                      std::size_t marker_line, int thread_count) try {
  constexpr std::size_t min_chunk_bytes = 16 << 10;
  std::vector<std::pair<std::string_view, std::size_t>> chunks;  // text and line offset
  for (std::size_t line_offset = 0; !toml.empty();) {
    const auto end = toml.find("\n[[kernel]]\n", min_chunk_bytes);
    const auto text = toml.substr(0, end == toml.npos ? end : end + 1);
    chunks.emplace_back(text, line_offset);
    line_offset += std::ranges::count(text, '\n');
    toml.remove_prefix(text.size());
  }
  if (chunks.size() <= 1) return std::nullopt;
  std::vector<Budget> parts(chunks.size());
  support::for_each_index(chunks.size(), thread_count, [&](std::size_t i, int) {
    std::uint32_t line = 1;
    support::reject_deep_keys(chunks[i].first, line);
    parts[i] =
        read_entries(toml::parse(chunks[i].first), origin, marker_line, chunks[i].second, line);
  });
  std::size_t entry_count = 0;
  for (const auto& part : parts) entry_count += part.size();
  Budget budget;
  budget.reserve(entry_count);
  for (const bool by_label : {false, true}) {  // the order of read_entries
    for (auto& part : parts) {
      for (auto& entry : part) {
        if (entry.by_label == by_label) budget.push_back(std::move(entry));
      }
    }
  }
  return budget;
} catch (const std::runtime_error&) {
  return std::nullopt;
}

}  // namespace

std::size_t find_baseline_marker(std::string_view toml) {
  if (toml.starts_with(baseline_marker)) return 0;
  const auto offset = toml.find(concat("\n", baseline_marker));
  return offset == toml.npos ? offset : offset + 1;
}

Budget parse_budget(std::string_view toml, const std::string& origin, int thread_count) {
  const std::size_t marker_line =
      1 + std::ranges::count(toml.substr(0, find_baseline_marker(toml)), '\n');
  if (auto budget = parse_in_chunks(toml, origin, marker_line, thread_count))
    return std::move(*budget);
  std::uint32_t line = 1;
  try {
    support::reject_deep_keys(toml, line);
    return read_entries(toml::parse(toml), origin, marker_line, 0, line);
  } catch (const toml::parse_error& error) {
    throw Error(concat(origin, ":", error.source().begin.line,
                       ": not TOML in UTF-8: ", error.description()));
  } catch (const Error& error) {
    throw Error(concat(origin, ":", line, ": ", error.what()));
  }
}

bool has_schema_key(std::string_view toml) { return toml::parse(toml).contains("schema"); }

Budget read_budget(const std::filesystem::path& path) {
  auto budget = parse_budget(support::read_file(path, max_budget_bytes), path.string());
  if (budget.empty()) throw Error(concat(path.string(), ": has no [[kernel]] table"));
  return budget;
}

}  // namespace assay::budget
