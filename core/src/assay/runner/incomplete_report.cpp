#include <assay/runner/incomplete_report.hpp>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <assay/model/report.hpp>
#include <assay/serialization/report_json.hpp>
#include <assay/support/error.hpp>
#include <assay/support/file.hpp>

namespace assay::runner {

using model::CaseResult;

namespace {

/// Returns a descriptor that holds an exclusive lock on the file at `path`, or -1. Retries if the
/// previous holder of the lock has replaced the file.
int lock_file(const std::filesystem::path& path) {
  while (true) {
    const int descriptor = open(path.c_str(), O_RDWR | O_CLOEXEC);
    if (descriptor < 0) return -1;
    struct stat locked{};
    struct stat current{};
    const bool is_locked = flock(descriptor, LOCK_EX) == 0;
    if (is_locked && fstat(descriptor, &locked) == 0 && stat(path.c_str(), &current) == 0 &&
        locked.st_ino == current.st_ino)
      return descriptor;
    close(descriptor);
    if (!is_locked) return -1;
  }
}

void add_case(const std::filesystem::path& path, const CaseResult& result) try {
  auto report = serialization::read_report(path);
  if (report.complete) return;
  std::erase_if(report.cases, [&](const CaseResult& other) { return other.id == result.id; });
  report.cases.push_back(result);
  support::replace_file(path, serialization::to_json(report));
} catch (const Error&) {
  return;  // the final step reads the case's own file, and reports an unusable report.json
}

}  // namespace

void add_to_incomplete_report(const std::filesystem::path& path, const CaseResult& result) {
  const int lock = lock_file(path);
  if (lock < 0) return;
  add_case(path, result);
  close(lock);
}

}  // namespace assay::runner
