// The file is readable between any two instructions. Each change to its readable part is one store
// or one write within a page, neither of which a signal can split.

#include <assay/trace/live_report.hpp>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <tuple>

#include <assay/model/trace_properties.hpp>
#include <assay/serialization/report_json.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/error.hpp>
#include <assay/trace/signals.hpp>
#include <assay/trace/untraced.hpp>

namespace assay::trace {

using model::Report;
using support::concat;

namespace {

constexpr std::size_t head_bytes = 4096;
constexpr std::string_view launches_prefix = "\n \"launches\": [\n";
constexpr std::string_view launches_suffix = "\n]}\n";

constexpr std::size_t field_width = 16;
constexpr std::string_view zero_counters =
    R"(,"count":               0,"timed_count":               0,"seconds":            null})";
constexpr auto count_offset = zero_counters.find(':') + 1;
constexpr auto timed_count_offset = zero_counters.find(':', count_offset) + 1;
constexpr auto seconds_offset = zero_counters.find(':', timed_count_offset) + 1;

/// Writes `value` and `suffix`, aligned to the right, with one vector store.
void store_number(char* destination, std::uint64_t value, std::string_view suffix = {}) {
  using Field [[gnu::vector_size(field_width), gnu::aligned(1), gnu::may_alias]] = char;
  std::array<char, field_width> text{};
  text.fill(' ');
  auto* first = std::copy_backward(suffix.begin(), suffix.end(), text.data() + field_width);
  do {
    *--first = static_cast<char>('0' + value % 10);
  } while ((value /= 10) != 0 && first != text.data());
  *reinterpret_cast<volatile Field*>(destination) = *reinterpret_cast<const Field*>(text.data());
}

/// Leaves nearly all of a limited address space to the program.
std::size_t choose_capacity() {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &limit);
  return std::min<rlim_t>(LiveReport::max_bytes, limit.rlim_cur / 64);
}

}  // namespace

void LiveReport::Counters::add_launch() { store_number(m_text + count_offset, ++m_count); }

void LiveReport::Counters::add_time(std::uint64_t nanoseconds) {
  m_nanoseconds += nanoseconds;
  const bool fits = m_nanoseconds < 10'000'000'000'000;
  store_number(m_text + seconds_offset, fits ? m_nanoseconds : m_nanoseconds / 1'000'000,
               fits ? "e-9" : "e-3");
  store_number(m_text + timed_count_offset, ++m_timed_count);
}

LiveReport::LiveReport(std::string path, const Report& head)
    : m_path(std::move(path)),
      m_capacity(choose_capacity()),
      m_file(open(m_path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) {
  if (m_file < 0) throw_write_error();
  try {
    set_head(head);  // first, so that the file has no hole
    write_at(head_bytes, std::string(launches_suffix));
    m_text = map_with_fault_handler(m_file, m_capacity);
    if (m_text == nullptr) throw Error(concat(m_path, ": cannot map: ", std::strerror(errno)));
  } catch (const Error& error) {
    write_untraced_report(head, error.what());
    close(m_file);
    throw;
  }
  m_size = head_bytes + launches_suffix.size();
}

LiveReport::~LiveReport() { close(m_file); }

void LiveReport::write_untraced_report(Report head, const std::string& reason) {
  head.environment[trace_properties::problem] = format_untraced_problem(reason);
  const auto json = serialization::to_json(head);
  const FileSizeSignalGuard guard;
  // An empty or partial file is unreadable, which is no pass either.
  if (ftruncate(m_file, 0) == 0) std::ignore = pwrite(m_file, json.data(), json.size(), 0);
}

void LiveReport::require_unchanged_size() const {
  struct stat status{};
  if (m_size == 0 || fstat(m_file, &status) != 0) return;
  // After a failed write the file ends in part of a row.
  const auto size = static_cast<std::size_t>(status.st_size);
  if (size < m_size || (size > m_size && !m_has_partial_row))
    throw Error(concat(m_path, ": was overwritten: it has ", size, " bytes, not ", m_size));
}

void LiveReport::require_intact_mapping() const {
  if (has_mapping_faulted())
    throw Error(
        concat(m_path, ": cannot write: the file system is full, or the file is truncated"));
}

void LiveReport::set_head(const Report& head) {
  auto text = serialization::format_report_head(head) + "],";
  if (text.size() + launches_prefix.size() > head_bytes)
    throw Error(concat(m_path, ": the environment is longer than ", head_bytes, " bytes"));
  require_unchanged_size();
  text.resize(head_bytes - launches_prefix.size(), ' ');
  write_at(0, text.append(launches_prefix));
}

// The JSON reader stops at a zero byte. So the old suffix is first made to end in one, which hides
// the new row while it is being written, and is then replaced by a comma.
LiveReport::Counters LiveReport::add_row(const model::LaunchStatistics& row) {
  std::string text;
  serialization::append_launch_identity(text, row);
  const auto counters = m_size + text.size();
  support::append(text, zero_counters, launches_suffix);
  if (m_size + text.size() > m_capacity)
    throw Error(concat(m_path, ": reached the limit of ", m_capacity, " bytes"));
  require_unchanged_size();
  m_text[m_size - 1] = '\0';
  require_intact_mapping();
  m_has_partial_row = true;
  write_at(m_size, text);
  m_has_partial_row = false;

  using Word [[gnu::aligned(1), gnu::may_alias]] = std::uint32_t;
  static_assert(launches_suffix.size() == sizeof(Word));
  const char* const separator = m_size == head_bytes + launches_suffix.size() ? "    " : ",\n  ";
  *reinterpret_cast<volatile Word*>(m_text + m_size - launches_suffix.size()) =
      *reinterpret_cast<const Word*>(separator);
  m_size += text.size();
  return Counters(m_text + counters);
}

void LiveReport::write_at(std::size_t offset, const std::string& text) {
  const FileSizeSignalGuard guard;
  for (std::size_t written_bytes = 0; written_bytes < text.size();) {
    const auto count = pwrite(m_file, text.data() + written_bytes, text.size() - written_bytes,
                              offset + written_bytes);
    if (count < 0 && errno != EINTR) throw_write_error();
    if (count > 0) written_bytes += count;
  }
}

void LiveReport::throw_write_error() const {
  throw Error(concat(m_path, ": cannot write: ", std::strerror(errno)));
}

}  // namespace assay::trace
