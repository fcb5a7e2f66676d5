#include <assay/runner/events.hpp>

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>

#include <assay/runner/settings.hpp>
#include <assay/serialization/report_json.hpp>

namespace assay::runner {
namespace {

// A record in the pipe is the event's character, the payload and a null byte.
int event_pipe = -1;

}  // namespace

support::ProcessResult run_with_events(Action body, const EventHandler& on_event) {
  const auto run_body = [&](int pipe_descriptor) {
    event_pipe = pipe_descriptor;
    body();
  };
  std::string record;
  return support::run_forked(run_body, get_settings().timeout_seconds, [&](std::string_view data) {
    for (const char c : data) {
      if (c != '\0') {
        record += c;
        continue;
      }
      on_event(static_cast<Event>(record[0]), record.substr(1));
      record.clear();
    }
  });
}

void send_event(Event event, std::string_view payload) {
  static std::mutex mutex;
  auto record = static_cast<char>(event) + std::string(payload);
  std::ranges::replace(record, '\0', ' ');
  record += '\0';
  const std::lock_guard lock(mutex);
  if (!support::write_to_descriptor(event_pipe, record)) _exit(EXIT_FAILURE);
}

void send_event(Event event, const model::Report& payload) {
  send_event(event, serialization::to_json(payload));
}

}  // namespace assay::runner
