#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace assay::results {

using Version = std::array<int, 3>;

/// An inclusive range.
struct VersionRange {
  Version first;
  Version last;
};

/// One `[[fault]]` table. An empty list matches everything.
struct KnownFault {
  std::string origin;  ///< file:line
  std::vector<std::string> cases;
  std::vector<std::string> backends;
  std::vector<VersionRange> kokkos;
  std::vector<std::string> points;         ///< patterns
  std::vector<std::string> architectures;  ///< patterns
  std::vector<std::string> compilers;      ///< patterns
  std::vector<std::string> messages;       ///< patterns, one of which a failure must contain
  bool hang = false;
  bool intermittent = false;
  std::string reason;
  std::string upstream;

  bool covers_point(std::string_view point) const;
};

/// The configuration on which a case runs.
struct Platform {
  std::string backend;
  std::string kokkos_version;
  std::string architecture;
  std::string compiler;
};

/// Parses the content of a known-fault file. Throws Error, with `file` and the line, if invalid.
std::vector<KnownFault> parse_known_faults(std::string_view toml, const std::string& file);

/// Throws Error for an entry that names none of `case_ids`. A case named `native_*` exists for one
/// backend only, so it is checked only when that backend's cases are among them.
void check_cases_exist(const std::vector<KnownFault>& faults,
                       const std::vector<std::string>& case_ids);

/// Returns the entries of `faults` that apply to `case_id` on `platform`.
std::vector<KnownFault> find_known_faults(const std::vector<KnownFault>& faults,
                                          std::string_view case_id, const Platform& platform);

/// Parses `4`, `4.7` or `4.7.01`, with `default_component` for each missing component. Throws Error
/// for any other `text`.
Version parse_version(std::string_view text, int default_component = 0);

}  // namespace assay::results
