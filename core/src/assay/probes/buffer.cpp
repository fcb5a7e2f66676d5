#include <assay/probes/buffer.hpp>

#include <algorithm>

namespace assay::probes {
namespace {

using DeviceMemory = Kokkos::DefaultExecutionSpace::memory_space;

template <class Memory>
Kokkos::View<char*, Memory> make_byte_view(const void* data, std::size_t size) {
  return Kokkos::View<char*, Memory>(static_cast<char*>(const_cast<void*>(data)), size);
}

template <class Memory>
std::shared_ptr<void> allocate(std::size_t size, const void* content) {
  std::shared_ptr<void> data(Kokkos::kokkos_malloc<Memory>("assay", std::max<std::size_t>(size, 1)),
                             Kokkos::kokkos_free<Memory>);
  const std::vector<char> zeros(content != nullptr ? 0 : size);
  Kokkos::deep_copy(
      make_byte_view<Memory>(data.get(), size),
      make_byte_view<Kokkos::HostSpace>(content != nullptr ? content : zeros.data(), size));
  return data;
}

}  // namespace

Bytes::Bytes(bool on_host, std::size_t size, const void* content)
    : m_on_host(on_host),
      m_size(size),
      m_data(on_host ? allocate<Kokkos::HostSpace>(size, content)
                     : allocate<DeviceMemory>(size, content)) {}

void Bytes::copy_to_host(void* destination) const {
  const auto host = make_byte_view<Kokkos::HostSpace>(destination, m_size);
  if (m_on_host) {
    Kokkos::deep_copy(host, make_byte_view<Kokkos::HostSpace>(data(), m_size));
  } else {
    Kokkos::deep_copy(host, make_byte_view<DeviceMemory>(data(), m_size));
  }
}

}  // namespace assay::probes
