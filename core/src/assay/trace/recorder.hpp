#pragma once

#include <memory>
#include <mutex>

#include <assay/trace/device_times.hpp>
#include <assay/trace/module.hpp>
#include <assay/trace/row_index.hpp>

namespace assay::trace {

/// Writes the report of this process. Thread-safe, and throws no exception into the program: an
/// error is logged and marks the report as incomplete.
class Recorder {
 public:
  Recorder();

  /// Counts an event. `module` is the one that captured its launch, if any. Returns null if the
  /// report cannot be written.
  LiveReport::Counters* count_event(Event event, const Module* module = nullptr,
                                    bool timed = false);

  void add_host_time(LiveReport::Counters& row, std::uint64_t nanoseconds);
  void add_device_time(const capture::RawLaunch& launch, std::uint64_t nanoseconds);

  void set_property(const std::string& name, std::string_view value);
  void report_problem(std::string_view problem);
  void finish();
  void set_exit_status(int status);

 private:
  /// Whether no `assay trace` will merge and summarize the report.
  bool is_standalone() const { return m_output.empty(); }
  void report_write_error(const std::string& reason) const;

  // The caller must hold m_mutex.
  LiveReport::Counters* add_row(const Event& event, const model::LaunchStatistics& row);
  void write_head();
  void write_final_head();
  void record_problem(std::string_view problem);

  std::mutex m_mutex;
  std::string m_output;  ///< of `assay trace`
  std::string m_path;
  model::Report m_head;
  std::unique_ptr<LiveReport> m_report;
  bool m_can_add_rows = true;
  bool m_is_writable = true;
  RowIndex m_rows;
  DeviceTimes m_times;
};

}  // namespace assay::trace
