#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <assay/inspect/device.hpp>

namespace assay::bench {

class Bench;

/// One of Kokkos's execution spaces. Only its implementation needs a device compiler. Each call
/// ends its work before it returns.
class Backend {
 public:
  virtual ~Backend() = default;

  virtual Device device() const = 0;

  /// In the space's own memory, never managed. Zeroed by the threads that will use it.
  virtual std::shared_ptr<void> allocate(std::size_t bytes) const = 0;
  virtual void upload(void* to, const void* from_host, std::size_t bytes) const = 0;

  /// These operate on 32-bit words. Equal words are counted, so that a skipped comparison kernel
  /// fails verification.
  virtual void clear(void* data, std::int64_t words) const = 0;
  virtual std::int64_t count_equal(const void* a, const void* b, std::int64_t words) const = 0;

  virtual void fence() const = 0;
  virtual std::string take_error() const = 0;

  /// Runs the probes that are selected in `bench`.
  virtual void run_probes(Bench& bench) const = 0;
};

/// The names of the enabled backends, the default first. Kokkos need not be initialised.
std::vector<std::string> list_backend_names();

/// The OpenMP thread count; without OpenMP, the number of cores that this process may use.
int get_host_thread_count();

std::unique_ptr<Backend> make_backend(const std::string& name);

}  // namespace assay::bench
