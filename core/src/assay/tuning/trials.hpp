#pragma once

#include <deque>
#include <map>

#include <assay/tuning/tuning_target.hpp>

namespace assay::tuning {

/// Runs candidates and records their results. Every launch of a sweep goes through this class.
class Trials {
 public:
  struct Record : Trial {
    std::optional<bool> spills;
    std::optional<Extents> block;  ///< as observed
  };

  /// Evaluates the given policy.
  Trials(TuningTarget& target, const SweepOptions& options);

  /// Checks the constraints of `candidate`, then observes, verifies and times it. The result is
  /// cached.
  const Record& evaluate(const Candidate& candidate);

  /// Times an evaluated candidate again. If the run fails, drops the candidate and returns no time.
  std::optional<double> rerun(const Candidate& candidate, bool check);

  /// Calls SweepOptions::reset and waits for the device.
  void reset();

  const Record& get_given() const { return m_records.front(); }

  /// Null if it has not been evaluated.
  const Record* find(const Candidate& candidate) const;

  /// The records by ascending time, then the dropped ones.
  std::vector<const Record*> get_ranking() const;

  /// The fastest that is not dropped, or null.
  const Record* get_best() const { return m_best; }

  /// The number of candidates that were dropped after a launch.
  int get_failure_count() const { return m_failure_count; }

  bool can_observe() const { return m_can_observe; }

 private:
  std::string find_drop_reason(Record& record);
  double measure_seconds(Action dispatch);
  std::string run_observed(Record& record, double& seconds);
  std::string run(const Candidate& candidate, bool check,
                  const std::function<void(Action)>& wrapper);
  void drop(Record& record, std::string reason);

  TuningTarget& m_target;
  const SweepOptions& m_options;
  Kernel m_given_kernel;
  bool m_can_observe = true;
  bool m_team_was_refused = false;
  int m_failure_count = 0;
  const Record* m_best = nullptr;
  std::deque<Record> m_records;
  std::map<std::string, Record*> m_by_name;
};

}  // namespace assay::tuning
