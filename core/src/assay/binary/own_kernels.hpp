#pragma once

#include <optional>
#include <string_view>

namespace assay::binary {

/// Returns whether the kernel `symbol` of this process spills, which runtimes do not report. Scans
/// the executable or shared object that contains `host_address`, once for each target; thread-safe.
/// `target` is the device's, so `sm_90` also finds `sm_90a` code. Returns nullopt if the file is
/// unreadable, has no machine code of the kernel for `target`, or has copies of it that disagree.
std::optional<bool> find_spills_in_loaded_code(const void* host_address, std::string_view symbol,
                                               std::string_view target);

}  // namespace assay::binary
