#pragma once

#include <Kokkos_Core.hpp>
#include <chrono>
#include <thread>

namespace assay::probes {

/// Lets other host threads run, even on one CPU. Does nothing on a device.
KOKKOS_INLINE_FUNCTION void sleep_on_host() {
  KOKKOS_IF_ON_HOST((std::this_thread::sleep_for(std::chrono::microseconds(50));))
}

/// The unsynchronised control of a test that some memory is private: one word that all owners
/// share. An owner whose write to it is lost was live at the same time as another.
struct OverlapControl {
  int* shared_word;
  int* lost_write_count;
  int max_poll_count;

  KOKKOS_FUNCTION void write_owner(int owner) const {
    *static_cast<volatile int*>(shared_word) = owner;
  }

  /// Returns whether another owner has replaced `owner`, and counts it.
  KOKKOS_FUNCTION bool check_overwritten(int owner) const {
    if (*static_cast<volatile int*>(shared_word) == owner) return false;
    Kokkos::atomic_inc(lost_write_count);
    return true;
  }

  /// Call between writing the private memory and reading it back. Polls for another owner's write.
  KOKKOS_FUNCTION void wait_for_overlap(int owner) const {
    write_owner(owner);
    for (int poll = 0; poll < max_poll_count && !check_overwritten(owner); ++poll) sleep_on_host();
  }
};

}  // namespace assay::probes
