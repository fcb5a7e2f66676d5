#pragma once

#include <functional>
#include <string>
#include <string_view>

#include <assay/model/report.hpp>
#include <assay/support/action.hpp>
#include <assay/support/process.hpp>

namespace assay::runner {

/// A message from the worker process, which runs a case, to its supervisor. Each has a text
/// payload.
enum class Event : char {
  ready = 'I',          ///< Kokkos is initialised; payload: a report with the environment
  point_started = 'B',  ///< payload: the name of the point
  point_finished = 'E',
  attempt_started = 'A',  ///< payload: the number of bytes that the worker has printed so far
  attempt_finished = 'a',
  failure = 'F',      ///< payload: the message
  skip = 'S',         ///< payload: the reason
  not_built = 'N',    ///< payload: the reason
  known_hang = 'W',   ///< the point is a known hang and is skipped
  kernels = 'K',      ///< payload: a report with the kernels to record
  limit = 'M',        ///< payload: a report with a row of the device sheet
  atomic_cell = 'C',  ///< payload: a report with the cell of the atomics table for this point
  device_lost = 'L',  ///< the worker exits; a new one must run the remaining points
  done = 'D',
};

using EventHandler = std::function<void(Event event, const std::string& payload)>;

/// Calls `body` in a forked process and passes its events to `on_event`. The process is killed if
/// it sends no event within the timeout of the settings.
support::ProcessResult run_with_events(Action body, const EventHandler& on_event);

/// Sends an event to the supervisor. Call it only from the `body` of run_with_events. Thread-safe.
void send_event(Event event, std::string_view payload = {});
void send_event(Event event, const model::Report& payload);

}  // namespace assay::runner
