#include "array.hpp"

#include <assay/support/concat.hpp>
#include <assay/support/error.hpp>
#include <assay/support/parallel.hpp>

namespace assay::bench {

Array::Array(const Backend& backend, std::size_t bytes)
    : m_backend(&backend), m_bytes(bytes), m_data(backend.allocate(bytes)) {
  if (bytes == 0 || bytes % 4 != 0)
    throw Error(support::concat("array size ", bytes, " is not a positive multiple of 4 bytes"));
}

bool Array::equals(const Array& other) const {
  return m_bytes == other.m_bytes && m_backend->count_equal(m_data.get(), other.m_data.get(),
                                                            get_word_count()) == get_word_count();
}

// Uploads in chunks through one buffer: a full host copy would spend most of its time in page
// faults.
void Array::fill(std::size_t value_bytes,
                 const std::function<void(void*, std::int64_t, std::int64_t)>& generate_values) {
  constexpr std::size_t task_bytes = 256 << 10;  // a multiple of every value's size
  static std::vector<char> buffer(128 * task_bytes);
  for (std::size_t uploaded_bytes = 0; uploaded_bytes < m_bytes; uploaded_bytes += buffer.size()) {
    const auto part_bytes = std::min(buffer.size(), m_bytes - uploaded_bytes);
    const auto tasks = (part_bytes + task_bytes - 1) / task_bytes;
    support::for_each_index(
        tasks, support::get_default_thread_count(), [&](std::size_t task, int /*thread*/) {
          const auto offset = task * task_bytes;
          generate_values(&buffer[offset], (uploaded_bytes + offset) / value_bytes,
                          std::min(task_bytes, part_bytes - offset) / value_bytes);
        });
    m_backend->upload(data<char>() + uploaded_bytes, buffer.data(), part_bytes);
  }
}

}  // namespace assay::bench
