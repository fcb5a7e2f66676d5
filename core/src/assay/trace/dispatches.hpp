#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>

#include <assay/trace/live_report.hpp>

// The open regions and dispatches of one thread. These types neither allocate nor have destructors,
// because Kokkos may be finalised after the main thread's thread-local objects are destroyed.
namespace assay::trace {

/// A longer label or region path is truncated.
inline constexpr std::size_t max_text_bytes = 1024;

class BoundedText {
 public:
  void append(std::string_view text) {
    m_size += text.copy(&m_bytes[m_size], max_text_bytes - m_size);
  }
  void truncate(std::size_t size) { m_size = size; }
  std::string_view view() const { return {m_bytes.data(), m_size}; }

 private:
  std::size_t m_size = 0;
  std::array<char, max_text_bytes + 1> m_bytes{};
};

class RegionStack {
 public:
  void push(std::string_view name) {
    if (m_depth++ >= m_starts.size()) return;
    m_starts[m_depth - 1] = path().size();
    if (m_depth > 1) m_path.append("/");
    m_path.append(name);
  }

  void pop() {
    if (m_depth == 0) return;
    if (--m_depth < m_starts.size()) m_path.truncate(m_starts[m_depth]);
  }

  std::string_view path() const { return m_path.view(); }

 private:
  BoundedText m_path;
  std::array<std::uint16_t, 32> m_starts{};
  std::uint64_t m_depth = 0;
};

struct Dispatch {
  BoundedText label;
  std::string_view pattern;
  std::string_view backend;
  bool on_host = false;
  bool launched = false;
  LiveReport::Counters* host_row = nullptr;
  std::uint64_t start_nanoseconds = 0;
};

/// A ring buffer, because Kokkos reports no end for a dispatch that throws.
class DispatchStack {
 public:
  /// Pushes a dispatch and sets `id` to the value that `close` takes.
  Dispatch& open(std::uint64_t& id) {
    id = m_depth++;
    return m_ring[id % m_ring.size()];
  }

  /// Pops the dispatch `id` and those nested in it. Returns null if it is not open on this thread.
  const Dispatch* close(std::uint64_t id) {
    if (id >= m_depth) return nullptr;
    const bool overwritten = m_depth - id > m_ring.size();
    m_depth = id;
    return overwritten ? nullptr : &m_ring[id % m_ring.size()];
  }

  Dispatch* get_innermost() {
    return m_depth > 0 ? &m_ring[(m_depth - 1) % m_ring.size()] : nullptr;
  }

 private:
  std::array<Dispatch, 8> m_ring;
  std::uint64_t m_depth = 0;
};

}  // namespace assay::trace
