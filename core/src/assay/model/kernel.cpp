#include <assay/model/kernel.hpp>

namespace assay {

std::span<const std::string_view> get_value_names(LaunchMechanism) {
  static constexpr std::string_view names[]{"argument", "constant_memory", "global_memory"};
  return names;
}

std::span<const std::string_view> get_value_names(CodeKind) {
  static constexpr std::string_view names[]{"machine", "relocatable", "ptx",
                                            "spirv",   "bitcode",     "unread"};
  return names;
}

std::span<const std::string_view> get_value_names(OccupancyLimit) {
  static constexpr std::string_view names[]{"threads", "registers", "shared_memory", "blocks",
                                            "barriers"};
  return names;
}

std::span<const std::string_view> get_value_names(Atomics) {
  static constexpr std::string_view names[]{"none", "native", "cas_loop", "lock"};
  return names;
}

std::string_view to_string(LaunchMechanism mechanism) {
  return get_value_names(mechanism)[static_cast<std::size_t>(mechanism)];
}

}  // namespace assay
