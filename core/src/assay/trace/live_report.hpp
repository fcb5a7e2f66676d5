#pragma once

#include <cstddef>
#include <string>

#include <assay/model/launch_statistics.hpp>
#include <assay/model/report.hpp>

namespace assay::trace {

/// A report file that is updated through a shared mapping, so that it stays valid however the
/// process terminates, SIGKILL included. Not thread-safe. The mapping is never removed.
class LiveReport {
 public:
  static constexpr std::size_t max_bytes = 256 << 20;

  /// The counters of one row, which are fixed-width fields in the file.
  class Counters {
   public:
    explicit Counters(char* text) : m_text(text) {}
    void add_launch();
    void add_time(std::uint64_t nanoseconds);

   private:
    char* m_text;
    std::uint64_t m_count = 0;
    std::uint64_t m_timed_count = 0;
    std::uint64_t m_nanoseconds = 0;
  };

  /// Creates the file at `path`, which must not exist. All members throw Error if a write fails.
  LiveReport(std::string path, const model::Report& head);
  LiveReport(const LiveReport&) = delete;
  LiveReport& operator=(const LiveReport&) = delete;
  ~LiveReport();

  /// Rewrites everything but the launches.
  void set_head(const model::Report& head);

  /// Appends a row with a count of 0. The result is valid for the lifetime of this object.
  Counters add_row(const model::LaunchStatistics& row);

  /// Throws Error if a store to the mapping has failed, so that the counters in the file are stale.
  void require_intact_mapping() const;

 private:
  void write_at(std::size_t offset, const std::string& text);
  void write_untraced_report(model::Report head, const std::string& reason);
  void require_unchanged_size() const;
  [[noreturn]] void throw_write_error() const;

  std::string m_path;
  std::size_t m_capacity;
  int m_file;
  char* m_text = nullptr;
  std::size_t m_size = 0;
  bool m_has_partial_row = false;
};

}  // namespace assay::trace
