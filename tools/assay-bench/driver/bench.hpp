#pragma once

#include <functional>
#include <string>
#include <vector>

#include <assay/model/timing.hpp>
#include <assay/tuning/tuning_target.hpp>

#include "array.hpp"
#include "settings.hpp"

namespace assay::bench {

/// Variants that compute the same result from the same data.
struct Group {
  std::string probe;
  std::string prefix;     ///< of each variant's name, such as `left`
  double bytes = 0;       ///< that a run cannot avoid moving; 0 if bandwidth is not reported
  int repeats = 1;        ///< a run's time is divided by this
  double operations = 0;  ///< in a run, if their rate is reported
};

struct Variant {
  std::string name;
  std::function<void()> run;  ///< need not wait for its kernels; empty if the backend has none
  std::string note;
};

struct Row {
  model::Timing timing;
  double bytes = 0;
  double operations = 0;
};

/// One kernel of `--sweeps`. A time is empty if its result was not verified.
struct Comparison {
  std::string kernel;
  std::optional<double> default_seconds, advised_seconds, exhaustive_seconds;
  Advice quick, exhaustive;
};

/// Verifies and times the variants of each probe.
class Bench {
 public:
  Bench(const Backend& backend, const Settings& settings);

  const Backend& get_backend() const { return m_backend; }
  bool is_selected(const std::string& probe) const;

  /// Each array holds about get_side() cubed doubles, which is get_item_count().
  int get_side() const { return m_side; }
  int get_item_count() const { return m_side * m_side * m_side; }

  /// Times `variants` in interleaved rounds. A variant with any incorrect result gets no time.
  void measure(const Group& group, const Result& result, std::vector<Variant> variants);

  /// Calls `measure` with the given policy of `target`, the advised policy, and either `native` or,
  /// with `--sweeps`, the winner of the exhaustive search.
  void measure_advised(const Group& group, const Result& result, tuning::TuningTarget& target,
                       const std::function<void()>& native);

  /// The measured rows, each with its bandwidth as a fraction of the fastest copy's.
  std::vector<Row> get_rows() const;
  const std::vector<Comparison>& get_comparisons() const { return m_comparisons; }

 private:
  std::string run_once(const Variant& variant, const Result& result, double& seconds) const;

  const Backend& m_backend;
  const Settings& m_settings;
  int m_side;
  std::vector<Row> m_rows;
  std::vector<Comparison> m_comparisons;
};

}  // namespace assay::bench
