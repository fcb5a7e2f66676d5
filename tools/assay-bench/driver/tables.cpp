#include "tables.hpp"

#include <algorithm>
#include <cmath>

#include <assay/output/table/table.hpp>
#include <assay/support/text.hpp>
#include <assay/tuning/number_format.hpp>

namespace assay::bench {

using output::Column;
using support::concat;

namespace {

using Line = std::vector<std::string>;
using OptionalValue = std::optional<double>;

Column make_number_column(std::string_view title) { return {title, Column::Kind::number}; }

std::string format_time(OptionalValue seconds) {
  return seconds ? support::format_duration(*seconds) : "NOT VERIFIED";
}

std::string format_cell(OptionalValue value, int decimals, const char* unit = "",
                        double scale = 1) {
  return value ? tuning::format_fixed(*value * scale, decimals) + unit : "";
}

OptionalValue divide(OptionalValue a, OptionalValue b) {
  return a && b ? OptionalValue(*a / *b) : std::nullopt;
}

std::string format_search(const Advice& advice) {
  const auto timed = std::count_if(advice.ranking.begin(), advice.ranking.end(),
                                   [](const Trial& trial) { return trial.seconds.has_value(); });
  return concat(timed, " in ", support::format_duration(advice.search_seconds));
}

}  // namespace

void write_timings(const std::vector<Row>& rows, const support::Sink& sink) {
  output::Table table{.columns = {{"probe"},
                                  {"variant"},
                                  make_number_column("time"),
                                  make_number_column("spread"),
                                  make_number_column("GB/s"),
                                  make_number_column("of copy"),
                                  make_number_column("x native"),
                                  {"note", Column::Kind::text}},
                      .rows = rows.size()};
  table.row = [&](std::size_t index) -> Line {
    const auto& [t, bytes, operations] = rows[index];
    const auto spread =
        t.seconds ? divide(*t.high_seconds - *t.low_seconds, t.seconds) : std::nullopt;
    return {
        t.probe,
        t.variant,
        format_time(t.seconds),
        format_cell(spread, 0, "%", 100),
        bytes > 0 ? format_cell(divide(bytes, t.seconds), 1, "", 1e-9) : "",
        format_cell(t.copy_share, 0, "%", 100),
        format_cell(t.native_ratio, 2),
        operations > 0 && t.seconds
            ? concat(format_cell(operations / *t.seconds, 0, " million a second: ", 1e-6), t.note)
            : t.note};
  };
  const auto unverified_count =
      std::count_if(rows.begin(), rows.end(), [](const Row& row) { return !row.timing.verified; });
  table.notes = {unverified_count > 0
                     ? concat(unverified_count, " of ", rows.size(), " results were NOT verified.")
                     : concat("All ", rows.size(), " results were verified.")};
  output::write_table(table, output::OutputFormat::table, 1, sink);
}

void write_comparisons(const std::vector<Comparison>& comparisons, const support::Sink& sink) {
  output::Table table{.columns = {{"kernel"},
                                  make_number_column("default"),
                                  make_number_column("advised"),
                                  make_number_column("gain"),
                                  make_number_column("exhaustive"),
                                  make_number_column("x exhaustive"),
                                  make_number_column("quick search"),
                                  make_number_column("exhaustive search"),
                                  {"time share"}},
                      .rows = comparisons.size()};
  table.row = [&](std::size_t index) -> Line {
    const auto& c = comparisons[index];
    return {c.kernel,
            format_time(c.default_seconds),
            format_time(c.advised_seconds),
            format_cell(divide(c.default_seconds, c.advised_seconds), 2),
            format_time(c.exhaustive_seconds),
            format_cell(divide(c.advised_seconds, c.exhaustive_seconds), 2),
            format_search(c.quick),
            format_search(c.exhaustive),
            format_cell(c.quick.search_seconds / c.exhaustive.search_seconds, 0, "%", 100)};
  };
  OptionalValue log_sum = 0.0;
  for (const auto& c : comparisons) {
    const auto gain = divide(c.default_seconds, c.advised_seconds);
    log_sum = gain && log_sum ? OptionalValue(*log_sum + std::log(*gain)) : std::nullopt;
  }
  table.notes = {concat(
      "Geometric mean of the gains: ",
      log_sum ? tuning::format_fixed(std::exp(*log_sum / comparisons.size()), 2) : "unknown", ".")};
  for (const auto& c : comparisons)
    table.notes.push_back(
        concat(c.kernel, ": ", support::escape_control_characters(c.quick.policy)));
  output::write_table(table, output::OutputFormat::table, 1, sink);
}

std::vector<model::Timing> make_search_timings(const std::vector<Comparison>& comparisons,
                                               const std::string& backend) {
  std::vector<model::Timing> timings;
  const auto add = [&](const std::string& variant, const Advice& advice) {
    const bool verified = advice.winner && advice.checked;
    timings.push_back({.probe = "sweep",
                       .variant = variant,
                       .backend = backend,
                       .seconds = verified ? OptionalValue(advice.search_seconds) : std::nullopt,
                       .verified = verified,
                       .note = advice.policy});
  };
  for (const auto& c : comparisons) {
    add(c.kernel + " quick", c.quick);
    add(c.kernel + " exhaustive", c.exhaustive);
  }
  return timings;
}

}  // namespace assay::bench
