#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace assay::model {

enum class Status { pass, fail, skip, known_fault, unexpected_pass, crash, timeout, not_built };

/// The name of each Status in reports, indexed by its value.
inline constexpr std::array<std::string_view, 8> status_names{
    "pass", "fail", "skip", "known_fault", "unexpected_pass", "crash", "timeout", "not_built"};

constexpr std::string_view to_string(Status status) {
  return status_names[static_cast<std::size_t>(status)];
}

/// Whether `status` fails a run without `--strict`.
constexpr bool is_failure(Status status) {
  return status == Status::fail || status == Status::crash || status == Status::timeout;
}

/// A point of a case whose status is not `pass`.
struct Finding {
  std::string point;  ///< its parameters; empty for the part of the case outside any point
  Status status = Status::fail;
  std::string message;
  std::string reason;         ///< from the matching known-fault entry, if any
  std::string upstream;       ///< the upstream issue of that entry
  bool intermittent = false;  ///< that entry says that another run may pass

  bool operator==(const Finding&) const = default;
};

struct CaseResult {
  std::string id;  ///< `<backend>.<name>`
  Status status = Status::fail;
  std::string backend;
  std::string topic;
  double seconds = 0;
  int points = 0;     ///< the number of points that ran
  std::string rerun;  ///< the shell command that runs this case alone
  std::vector<Finding> findings;
  std::string node;           ///< in a report that merges several machines
  std::string configuration;  ///< in a report that merges several configurations

  bool operator==(const CaseResult&) const = default;
};

}  // namespace assay::model
