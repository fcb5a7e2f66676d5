#include <assay/inspect/device.hpp>

#include <sys/utsname.h>

#include <fstream>

namespace assay {

Device get_host_device() {
  static const Device host = [] {
    utsname system{};
    uname(&system);
    Device device{.name = system.machine,
                  .architecture = system.machine,
                  .driver = std::string(system.sysname) + " " + system.release};
    std::ifstream processors("/proc/cpuinfo");
    for (std::string line; std::getline(processors, line);) {
      const auto colon = line.find(": ");
      if (!line.starts_with("model name") || colon == std::string::npos) continue;
      device.name = line.substr(colon + 2);
      break;
    }
    return device;
  }();
  return host;
}

}  // namespace assay
