#include <assay/model/launch_statistics.hpp>

#include <assay/support/concat.hpp>

namespace assay::model {

using support::append;

std::string format_launch_failure(const LaunchStatistics& launches) {
  auto text = support::concat("launch of \"", launches.title(), "\"");
  if (!launches.region.empty()) append(text, " in \"", launches.region, "\"");
  append(text, " failed");
  if (launches.count > 1) append(text, " ", launches.count, " times");
  return support::concat(text, ": ", launches.error, launches.cause.empty() ? "" : ": ",
                         launches.cause);
}

}  // namespace assay::model
