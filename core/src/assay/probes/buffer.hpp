#pragma once

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <vector>

namespace assay::probes {

/// Untyped memory on the host or on the default device. Each View type that a source file allocates
/// and copies costs it several kernels to compile; this is compiled once.
class Bytes {
 public:
  /// Holds a copy of `content`, or zeros if that is null.
  Bytes(bool on_host, std::size_t size, const void* content);

  void* data() const { return m_data.get(); }
  std::size_t size() const { return m_size; }

  /// Waits for all kernels, then copies `size()` bytes to `destination`.
  void copy_to_host(void* destination) const;

 private:
  bool m_on_host;
  std::size_t m_size;
  std::shared_ptr<void> m_data;
};

/// An array that kernels of `ExecutionSpace` can use.
template <class T, class ExecutionSpace>
class Buffer {
 public:
  explicit Buffer(std::size_t count) : m_bytes(on_host, count * sizeof(T), nullptr) {}
  explicit Buffer(const std::vector<T>& values)
      : m_bytes(on_host, values.size() * sizeof(T), values.data()) {}

  T* data() const { return static_cast<T*>(m_bytes.data()); }

  std::vector<T> to_host() const {
    std::vector<T> values(m_bytes.size() / sizeof(T));
    m_bytes.copy_to_host(values.data());
    return values;
  }

 private:
  static constexpr bool on_host =
      std::is_same_v<typename ExecutionSpace::memory_space, Kokkos::HostSpace>;
  Bytes m_bytes;
};

}  // namespace assay::probes
