#pragma once

#include <functional>

#include "backend.hpp"

namespace assay::bench {

/// An array in the backend's memory. Its size is a multiple of 4 bytes.
class Array {
 public:
  /// Allocates `bytes` bytes, set to zero.
  Array(const Backend& backend, std::size_t bytes);

  /// Generates `count` values. `get_value(index)` is called on several host threads.
  template <class GetValue>
  static Array generate(const Backend& backend, std::int64_t count, const GetValue& get_value) {
    using Value = decltype(get_value(count));
    Array array(backend, count * sizeof(Value));
    array.fill(sizeof(Value), [&](void* part, std::int64_t first, std::int64_t size) {
      for (std::int64_t i = 0; i < size; ++i) static_cast<Value*>(part)[i] = get_value(first + i);
    });
    return array;
  }

  template <class Value = double>
  Value* data() const {
    return static_cast<Value*>(m_data.get());
  }
  std::size_t bytes() const { return m_bytes; }

  void clear() const { m_backend->clear(m_data.get(), get_word_count()); }

  /// Compares bitwise.
  bool equals(const Array& other) const;

 private:
  std::int64_t get_word_count() const { return std::int64_t(m_bytes / 4); }
  void fill(std::size_t value_bytes,
            const std::function<void(void*, std::int64_t, std::int64_t)>& generate_values);

  const Backend* m_backend;
  std::size_t m_bytes;
  std::shared_ptr<void> m_data;
};

/// The output array of a probe, and its expected contents as computed on the host.
struct Result {
  Array expected;
  Array out;

  Result(const Backend& backend, Array reference)
      : expected(std::move(reference)), out(backend, expected.bytes()) {}

  bool is_correct() const { return out.equals(expected); }
};

}  // namespace assay::bench
