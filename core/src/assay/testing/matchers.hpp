#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <optional>
#include <ostream>
#include <string>
#include <utility>

#include <assay/inspect/results.hpp>

namespace assay {
namespace detail {

inline const auto& get_records(const Inspection& inspection) { return inspection.kernels; }
inline const auto& get_records(const Observation& observation) { return observation.launches; }
inline std::vector<Kernel> get_records(const Kernel& kernel) { return {kernel}; }
inline std::vector<Launch> get_records(const Launch& launch) { return {launch}; }

/// Matches if one metric of every kernel or launch does. An unknown metric or an empty list records
/// a failure directly, because Not() would turn a mismatch into a pass.
template <class Record, class Value>
class MetricMatcher {
 public:
  using is_gtest_matcher = void;
  using Getter = std::function<std::optional<Value>(const Record&)>;

  MetricMatcher(const char* key, Getter getter, ::testing::Matcher<Value> expected)
      : m_key(key), m_getter(std::move(getter)), m_expected(std::move(expected)) {}

  template <class Actual>
  bool MatchAndExplain(const Actual& actual, std::ostream* explanation) const {
    const std::vector<Record>& records = get_records(actual);
    if (records.empty()) ADD_FAILURE() << "cannot check " << m_key << ": there is " << actual;
    bool all_match = !records.empty();
    for (const auto& record : records) {
      const auto value = m_getter(record);
      if (!value) ADD_FAILURE() << "this backend does not report " << m_key << " for " << record;
      if (value && m_expected.Matches(*value)) continue;
      if (all_match && explanation != nullptr) {
        *explanation << "where " << m_key << " is "
                     << (value ? ::testing::PrintToString(*value) : "unknown");
      }
      all_match = false;
    }
    return all_match;
  }

  void DescribeTo(std::ostream* out) const { m_expected.DescribeTo(&(*out << m_key << " ")); }
  void DescribeNegationTo(std::ostream* out) const {
    m_expected.DescribeNegationTo(&(*out << m_key << " "));
  }

 private:
  const char* m_key;
  Getter m_getter;
  ::testing::Matcher<Value> m_expected;
};

/// Creates the MetricMatcher of one metric from a value or a matcher, such as `128` or `Ge(128)`.
template <class Record, class Value>
struct MatcherFactory {
  using Member = std::optional<Value> Record::*;
  const char* key;
  Member member;

  template <class Expected>
  MetricMatcher<Record, Value> operator()(const Expected& expected) const {
    return {key, member, ::testing::MatcherCast<Value>(expected)};
  }
};

using KernelCount = MatcherFactory<Kernel, std::int64_t>;

}  // namespace detail

// Matchers of an Inspection or a Kernel.
inline constexpr detail::KernelCount Registers{"registers", &Kernel::registers};
inline constexpr detail::KernelCount PrivateBytes{"private_bytes", &Kernel::private_bytes};
inline constexpr detail::KernelCount StaticSharedBytes{"static_shared_bytes",
                                                       &Kernel::static_shared_bytes};
inline constexpr detail::KernelCount MaxBlockSize{"max_block_size", &Kernel::max_block_size};
inline constexpr detail::KernelCount PreferredBlockSize{"preferred_block_size",
                                                        &Kernel::preferred_block_size};
inline constexpr detail::KernelCount MaxTeamSize{"max_team_size", &Kernel::max_team_size};
inline constexpr detail::KernelCount RecommendedTeamSize{"recommended_team_size",
                                                         &Kernel::recommended_team_size};
inline constexpr detail::KernelCount MaxTeamScratchLevel0Bytes{
    "max_team_scratch_level0_bytes", &Kernel::max_team_scratch_level0_bytes};
inline constexpr detail::KernelCount MaxTeamScratchLevel1Bytes{
    "max_team_scratch_level1_bytes", &Kernel::max_team_scratch_level1_bytes};
inline constexpr detail::MatcherFactory<Kernel, double> Occupancy{"occupancy", &Kernel::occupancy};
inline constexpr detail::MatcherFactory<Kernel, LaunchMechanism> LaunchedThrough{
    "launch_mechanism", &Kernel::launch_mechanism};

inline auto Spills() {
  return detail::MatcherFactory<Kernel, bool>{"spills", &Kernel::spills}(true);
}
inline auto DoesNotSpill() {
  return detail::MatcherFactory<Kernel, bool>{"spills", &Kernel::spills}(false);
}
inline auto HasPrivateMemory() { return PrivateBytes(::testing::Gt(0)); }
inline auto HasNoPrivateMemory() { return PrivateBytes(0); }

// Matchers of an Observation or a Launch.
inline constexpr detail::MatcherFactory<Launch, Extents> Grid{"grid", &Launch::grid};
inline constexpr detail::MatcherFactory<Launch, Extents> Block{"block", &Launch::block};
inline constexpr detail::MatcherFactory<Launch, std::int64_t> DynamicSharedBytes{
    "dynamic_shared_bytes", &Launch::dynamic_shared_bytes};

template <class Expected>
detail::MetricMatcher<Launch, std::int64_t> BlockSize(const Expected& expected) {
  return {"block size", &Launch::block_size, ::testing::MatcherCast<std::int64_t>(expected)};
}

inline auto Succeeded() {
  return detail::MatcherFactory<Launch, bool>{"succeeded", &Launch::succeeded}(true);
}

template <class Expected>
auto LaunchCount(const Expected& expected) {
  return ::testing::Field("launches", &Observation::launches, ::testing::SizeIs(expected));
}

}  // namespace assay
