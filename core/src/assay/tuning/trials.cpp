#include <assay/tuning/trials.hpp>

#include <algorithm>
#include <cfloat>

#include <assay/support/error.hpp>
#include <assay/support/sort.hpp>
#include <assay/tuning/constraints.hpp>

namespace assay::tuning {

Trials::Trials(TuningTarget& target, const SweepOptions& options)
    : m_target(target),
      m_options(options),
      m_given_kernel(target.describe(target.get_problem().given)) {
  try {
    target.observe([] {});
  } catch (const Error&) {
    m_can_observe = false;
  }
  evaluate(target.get_problem().given);
}

const Trials::Record& Trials::evaluate(const Candidate& candidate) {
  auto*& known = m_by_name[to_string(candidate)];
  if (known != nullptr) return *known;
  auto& record = *(known = &m_records.emplace_back(Record{{candidate}}));

  record.dropped = find_drop_reason(record);
  if (!record.dropped.empty()) return record;
  double last = 0;
  if (auto reason = run_observed(record, last); !reason.empty()) drop(record, std::move(reason));
  // Noise only adds time, so a candidate gets more runs the closer it is to the best, unless two
  // runs agree. The observed run is used only for that comparison, because it may include loading
  // the kernel.
  for (const double max_time_ratio : {2.0, 1.2, 0.0}) {
    const auto seconds = record.dropped.empty() ? rerun(candidate, false) : std::nullopt;
    if (!seconds || *record.seconds > max_time_ratio * *m_best->seconds) break;
    if (std::max(*seconds, last) < 1.02 * std::min(*record.seconds, last)) break;
    last = *seconds;
  }
  return record;
}

std::optional<double> Trials::rerun(const Candidate& candidate, bool check) {
  auto& record = *m_by_name.at(to_string(candidate));
  double seconds = 0;
  auto reason =
      run(candidate, check, [&](Action dispatch) { seconds = measure_seconds(dispatch); });
  if (!reason.empty()) {
    drop(record, std::move(reason));
    return std::nullopt;
  }
  record.seconds = std::min(seconds, record.seconds.value_or(seconds));
  if (m_best == nullptr || record.seconds < m_best->seconds) m_best = &record;
  return seconds;
}

void Trials::reset() {
  if (m_options.reset) m_options.reset();
  if (const auto error = m_target.take_error(); !error.empty()) {
    throw Error("sweep: the reset or the check left an error on the device: " + error);
  }
}

const Trials::Record* Trials::find(const Candidate& candidate) const {
  const auto found = m_by_name.find(to_string(candidate));
  return found != m_by_name.end() ? found->second : nullptr;
}

std::vector<const Trials::Record*> Trials::get_ranking() const {
  std::vector<const Record*> records;
  records.reserve(m_records.size());
  for (const auto& record : m_records) records.push_back(&record);
  support::sort_by(records, [](const Record* record) { return record->seconds.value_or(DBL_MAX); });
  return records;
}

std::string Trials::find_drop_reason(Record& record) {
  const auto& problem = m_target.get_problem();
  const auto& candidate = record.candidate;
  if (candidate != problem.given && m_options.admit && !m_options.admit(candidate)) {
    return "not admitted";
  }
  if (auto reason = find_constraint_violation(problem, candidate); !reason.empty()) return reason;
  // Each refusal leaks one of the instance's few scratch slots, and without one a launch hangs.
  if (m_team_was_refused) return "not tried, because Kokkos refused an earlier team launch";
  const auto kernel = m_target.describe(candidate);
  record.spills = kernel.spills;
  return find_constraint_violation(problem, candidate, kernel, m_given_kernel);
}

double Trials::measure_seconds(Action dispatch) {
  const double start = m_target.get_seconds();
  dispatch();
  return m_target.get_seconds() - start;
}

std::string Trials::run_observed(Record& record, double& seconds) {
  return run(record.candidate, true, [&](Action dispatch) {
    const auto timed = [&] { seconds = measure_seconds(dispatch); };
    if (!m_can_observe) return timed();
    const auto launches = m_target.observe(timed).launches;
    if (launches.empty()) throw Error("no kernel was launched");
    for (const auto& launch : launches) {
      if (launch.succeeded != true) throw Error(launch.error);
    }
    record.block = launches.back().block;
  });
}

/// Launches `candidate` inside `wrapper`. Returns an error message, or an empty string on success.
std::string Trials::run(const Candidate& candidate, bool check,
                        const std::function<void(Action)>& wrapper) {
  reset();
  try {
    const auto dispatch = m_target.dispatch(candidate);
    wrapper([&] {
      dispatch();
      m_target.wait();
    });
  } catch (const std::exception& error) {
    m_team_was_refused = m_target.get_problem().kind == PolicyKind::team;
    m_target.take_error();
    return std::string("its launch failed: ") + error.what();
  }
  if (const auto error = m_target.take_error(); !error.empty())
    return "its launch failed: " + error;
  return check && m_options.check && !m_options.check() ? "its result failed the check" : "";
}

void Trials::drop(Record& record, std::string reason) {
  record.seconds.reset();
  record.dropped = std::move(reason);
  ++m_failure_count;
  if (m_best != &record) return;
  const auto* const next = get_ranking().front();
  m_best = next->seconds ? next : nullptr;
}

}  // namespace assay::tuning
