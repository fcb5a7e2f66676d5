#pragma once

#include <functional>

/// The rule for a point that claims the absence of a race: it passes only if it had contention.
namespace assay::harness {

/// The concurrency that is necessary for a race to produce a wrong value.
enum class Contention {
  /// The operations cannot overlap by definition, as on Serial. The values alone decide.
  impossible,
  /// Operations overlap in time. Time slicing on one CPU is enough.
  interleaved,
  /// Device threads execute simultaneously.
  parallel_on_device,
  /// Host threads execute simultaneously on different CPUs. Time slicing is not enough, because it
  /// cannot split an unlocked read-modify-write instruction.
  parallel_on_host
};

/// Inside a point: repeats `trial`, which checks its values and returns whether its unsynchronised
/// control showed contention, until it returns true or records a failure. If neither happens
/// within the retry timeout, the point is skipped with a reason that begins with "not tested: ".
void run_until_contended(Contention required, const std::function<bool()>& trial);

}  // namespace assay::harness
