#include <assay/testing/point.hpp>

#include <sys/resource.h>
#include <unistd.h>

#include <assay/runner/events.hpp>
#include <assay/runner/session/kokkos_session.hpp>
#include <assay/runner/settings.hpp>
#include <assay/runner/worker.hpp>

namespace assay::harness {

using model::Report;

namespace {

using runner::Event;
using runner::send_event;

/// During its lifetime, an abort with a message is a refusal and writes no core file.
class AttemptScope {
 public:
  AttemptScope() {
    getrlimit(RLIMIT_CORE, &m_core_limit);
    const rlimit no_core_files{0, m_core_limit.rlim_max};
    setrlimit(RLIMIT_CORE, &no_core_files);
    send_event(Event::attempt_started, std::to_string(lseek(STDERR_FILENO, 0, SEEK_CUR)));
  }
  ~AttemptScope() {
    send_event(Event::attempt_finished);
    setrlimit(RLIMIT_CORE, &m_core_limit);
  }

 private:
  rlimit m_core_limit{};
};

}  // namespace

void point(const std::string& name, Action body) { runner::run_point(name, nullptr, body); }

void atomic_point(const std::string& type, const std::string& operation, const std::string& variant,
                  Action body) {
  const model::AtomicCell cell{.type = type, .operation = operation};
  runner::run_point(text(type, " ", operation, " ", variant), &cell, body);
}

void record_limit(model::Limit stated, const std::function<Count()>& launch) {
  stated.achieved.reset();
  send_event(Event::limit, Report{.limits = {stated}});  // remains if the launch crashes
  stated.achieved = launch();
  runner::check_device_error();
  send_event(Event::limit, Report{.limits = {stated}});
}

bool attempt(Action request) {
  try {
    const AttemptScope scope;
    request();
    return true;
  } catch (const std::exception&) {
    // The exception has reported the error. A sticky one is still detected at the end of the point.
    runner::take_device_error();
    return false;
  }
}

bool full_tier() { return runner::get_settings().full_tier; }

void not_built(const std::string& reason) { send_event(Event::not_built, reason); }

void record(const Inspection& inspection) {
  send_event(Event::kernels, Report{.kernels = inspection.kernels});
}

}  // namespace assay::harness
